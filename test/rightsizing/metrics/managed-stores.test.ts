// No managed store is reached. A real Prometheus holds what each would, behind a proxy that refuses what each does.
import { expect } from 'chai';
import { autoscaler, distinct, Gi, HOUR, metric, Mi, node, pod, recentStep, relabel } from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { size, sourceAt, startStore } from '../../support/stores.ts';

const END = recentStep();
const life = { from: END - 6 * HOUR, to: END };
const app = { cpu: 0.2, memory: 200 * Mi, requests: { cpu: 1, memory: Gi }, limits: { memory: Gi } };
const killed = (time) => time > END - 2 * HOUR;

const workload = (namespace, owner, containers = [app]) =>
  pod({ namespace, name: `${owner.split('/')[1]}-r1-a`, owner, containers, ...life });
const hpa = (namespace, name, kept = /./) =>
  autoscaler({ namespace, name, target: 70, max: 5, replicas: 1, ...life }).filter(({ labels }) =>
    kept.test(labels.__name__),
  );

const SHOP = distinct(
  workload('shop', 'Deployment/web', [app, { ...app, name: 'proxy', init: true, restartPolicy: 'Always' }]),
  workload('shop', 'StatefulSet/db', [{ ...app, restarts: (time) => Number(killed(time)), oomKilled: killed }]),
  workload('shop', 'DaemonSet/logs'),
  workload('shop', 'CronJob/export'),
  hpa('shop', 'web'),
  node({ name: 'node-1', cpu: 8, memory: 32 * Gi, ...life }),
  metric('kube_pod_status_phase', { namespace: 'shop', pod: 'export-r1-a', phase: 'Succeeded' }, life),
);
const inLowerCase = (labels) =>
  Object.fromEntries(Object.entries(labels).map(([label, value]) => [label, value?.toLowerCase()]));

describe('a managed store', () => {
  needs('prometheus');
  let store, expected;
  const cluster = (name, url = store.url) => sourceAt(url, { clusterLabel: 'cluster', clusterLabelValue: name });
  before(async () => {
    const allowListed = distinct(
      ['named', 'unnamed', 'no-target'].map((namespace) =>
        ['Deployment/web', 'Deployment/api', 'DaemonSet/logs'].map((owner) => workload(namespace, owner)),
      ),
      hpa('named', 'web', /replicas/),
      hpa('unnamed', 'frontend', /max_replicas/),
      hpa('no-target', 'web', /replicas|info/),
    );
    store = await startStore('prometheus', [
      ...relabel(SHOP, { cluster: 'plain' }),
      ...relabel(SHOP, (labels) => ({ ...inLowerCase(labels), cluster: 'lower' })),
      ...relabel(allowListed, { cluster: 'listed' }),
    ]);
    expected = await size(cluster('plain'), END);
    expect(expected.items).to.have.length(4);
    expect(expected.get('shop/db').riskFlags).to.include('oom-killed');
    expect(expected.get('shop/web').hpa.currentTarget).to.equal(70);
  });
  after(() => store?.stop());

  it('gives the same result with labels in lower case', async () => {
    const { items, warnings } = await size(cluster('lower'), END);
    expect({ items, warnings }).to.deep.equal({ items: expected.items, warnings: expected.warnings });
  });

  for (const [status, error] of [
    [400, '=~ is an unsupported matchop for the __name__ label'],
    [501, 'Not implemented: Metric name only support equality(=) filter'],
  ]) {
    it(`is asked for one metric a query after a ${status}`, async () => {
      const isRefused = ({ query }) => query.includes('__name__=~');
      const proxy = await startProxy(store.url, {
        intercept: (exchange) => isRefused(exchange) && exchange.answer(status, { status: 'error', error }),
      });
      expect((await size(cluster('plain', proxy.url), END)).items).to.deep.equal(expected.items);
      expect(proxy.requests.filter(isRefused).length).to.be.within(1, 4);
    });
  }

  it("is asked without other stores' parameters, if it refuses those", async () => {
    const message = `Invalid JSON payload received. Unknown name "dedup": Cannot bind query parameter.`;
    const { url } = await startProxy(store.url, {
      intercept: ({ url: { searchParams }, answer }) =>
        [...searchParams.keys()].some((name) => !['query', 'time', 'start', 'end', 'step'].includes(name)) &&
        answer(400, { error: { code: 400, message, status: 'INVALID_ARGUMENT' } }),
    });
    expect((await size(cluster('plain', url), END)).items).to.deep.equal(expected.items);
  });

  it('holds the requests that an HPA may depend on, if an allow-list hides its target', async () => {
    const { items, get, warnings } = await size(cluster('listed'), END);
    const held = items.filter(({ containers: [{ recommended }] }) => recommended.requests.cpu === '1');
    expect(held.map(({ workload }) => `${workload.namespace}/${workload.name}`)).to.have.members([
      'named/web',
      'no-target/web',
      'unnamed/web',
      'unnamed/api',
    ]);
    const { hpa, riskFlags, containers, monthlySavingsUSD } = get('named/web');
    expect([hpa, monthlySavingsUSD.total]).to.deep.equal([undefined, 0]);
    expect(riskFlags).to.include('hpa-coupled');
    expect(containers[0].heldBack[0].message).to.include('kube_horizontalpodautoscaler_spec_target_metric');
    expect(warnings.join()).to.match(/An HPA may scale 4 workloads.*Add kube_horizontalpodautoscaler_info/);
  });
});
