import { expect } from 'chai';
import { expectProblem, ok } from '../../support/api.ts';
import { DAY, Gi, metric, pod, recentStep, relabel } from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { startStore } from '../../support/stores.ts';
import { addCluster, reason, unique, useSharedHub } from './fixtures.ts';

describe('quota advice', () => {
  needs('postgres', 'prometheus');
  const hub = useSharedHub('PostgreSQL');
  const life = { from: recentStep() - 2 * DAY, to: recentStep(), every: 300 };
  const namespace = 'kubespaces-tenant-atlas';
  let store, cluster;

  before(async () => {
    const claim = (resource, value, type = 'used') =>
      metric('kube_resourcequota', { namespace, resource, type }, life, value);
    const series = [
      pod({ namespace, name: 'atlas-0', owner: 'StatefulSet/atlas', containers: [{ cpu: 0.25, memory: Gi }], ...life }),
      // As vCluster syncs it: its owner is the tenant's Service.
      pod({
        namespace,
        name: 'web-x-default-x-atlas',
        owner: 'Service/atlas',
        containers: [{ cpu: 0.5, memory: 5 * Gi }],
        ...life,
      }),
      pod({ namespace: 'other', name: 'big', containers: [{ cpu: 30, memory: 90 * Gi }], ...life }),
      [claim('requests.cpu', 1), claim('limits.cpu', 4), claim('limits.cpu', 16, 'hard')],
      [claim('limits.memory', 15 * Gi), claim('requests.storage', 14 * Gi)],
    ];
    store = await startStore('prometheus', [...series.flat(), ...relabel(series, { job: 'scraped-twice' })]);
    const source = await ok(
      hub.api.createDatasource({ body: { name: unique('store'), type: 'prometheus', url: store.url, reason } }),
    );
    cluster = await addCluster(hub);
    const metrics = { datasourceId: source.id, clusterLabel: '' };
    await ok(hub.api.updateCluster({ ...cluster.at(), headers: { 'if-match': '1' }, body: { metrics, reason } }));
  });
  after(() => store?.stop());

  async function adviceSince(from) {
    const spec = { owner: 'bob', resources: { cpu: '16', memory: '16Gi', storage: '20Gi' } };
    cluster.put('atlas', { spec, uid: crypto.randomUUID(), createdAt: new Date(from * 1000).toISOString() });
    await cluster.report();
    return (await ok(hub.api.getTenantUsage(cluster.at('atlas')))).items;
  }

  it('sums every pod of the namespace once, whoever owns it, and follows what the quota counts', async () => {
    const [cpu, memory, storage] = await adviceSince(life.from);
    expect(cpu).to.include({ quota: 16, claimedPeak: 4, verdict: 'shrink', suggested: '5' });
    expect(cpu.usedPeak).to.be.closeTo(0.75, 0.01);
    expect(cpu.message).to.include('less than a quarter');
    expect(memory).to.include({ usedMean: 6 * Gi, usedPeak: 6 * Gi, verdict: 'grow', suggested: '19Gi' });
    expect(storage)
      .to.include({ claimedPeak: 14 * Gi, verdict: 'fits' })
      .and.not.have.property('usedPeak');
  });

  it('leaves out an earlier tenant of the same name, and then has too little data to shrink', async () => {
    expect((await adviceSince(life.to - 3600))[0]).to.include({ verdict: 'unknown', claimedPeak: 4 });
  });

  it('says when there is no store to ask', async () => {
    const other = await addCluster(hub);
    other.put('atlas', { spec: { owner: 'bob' }, createdAt: new Date(life.from * 1000).toISOString() });
    await other.report();
    await expectProblem(hub.api.getTenantUsage(other.at('atlas')), 502, 'datasource_unavailable');
  });
});
