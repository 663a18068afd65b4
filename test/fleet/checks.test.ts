import { expect } from 'chai';
import { ok } from '../support/api.ts';
import { ENGINES, startTestHub, useHub } from '../support/hub.ts';
import { eventually, needs } from '../support/programs.ts';
import { startStore, STORES } from '../support/stores.ts';
import {
  addDatasource,
  ALL_SERIES,
  bindingTo,
  CASES,
  changeRecommender,
  completeCluster,
  HISTORY,
  NOW,
  sharedStore,
} from './fixtures.ts';

describe("The hub's checks of a store", () => {
  const hub = useHub(ENGINES.embedded);
  const objections = ({ checks }) => checks.filter(({ status }) => ['warn', 'fail'].includes(status));

  for (const program of STORES) {
    describe(program, () => {
      needs(program);
      let path;
      before(async () => {
        const { url } = await (program === 'prometheus' ? sharedStore() : startStore(program, ALL_SERIES));
        path = { datasourceId: (await addDatasource(hub, url, { type: program.replace('-', '') })).id };
        await ok(changeRecommender(hub, { profile: { window: '6h' } }));
      });
      const test = (binding) => ok(hub.api.testDatasource({ path, body: { binding } }));

      for (const [name, [, expected]] of Object.entries(CASES)) {
        it(`${name}: ${expected.join() || 'all pass'}`, async () => {
          const result = await test(bindingTo(name));
          const found = objections(result);
          expect(
            found.map(({ id }) => id),
            JSON.stringify(found),
          ).to.deep.equal(expected);
          for (const check of found) expect(check).to.include.keys('remediation', 'remediationType');
          if (expected.length === 0) expect(result.checks.filter(({ status }) => status === 'pass')).to.have.length(15);
          expect(result.ok).to.equal(found.every(({ severity }) => severity !== 'blocking'));
        });
      }

      it('counts what it found, names the jobs and says when history will be enough', async () => {
        await ok(changeRecommender(hub, { profile: { window: '336h' } }));
        const result = await test({ ...bindingTo('no-cpu'), jobNames: { cadvisor: ['kubelet'] } });
        expect(result.found).to.deep.equal({ containerSeries: 1, pods: 1, nodes: 1 });
        const [cadvisor, history] = objections(result);
        expect(cadvisor.remediation).to.include('job kubelet').and.to.include('container_cpu_usage_seconds_total');
        expect(Date.parse(history.details.enoughDataAt) / 1000 - 336 * 3600).to.be.closeTo(NOW - HISTORY, 300);
        expect(history.remediation).to.match(program === 'prometheus' ? /retention.time=15d/ : /retentionPeriod=15d/);
      });

      it('suggests label values for a binding that matches nothing, and skips the rest', async () => {
        const result = await test(bindingTo('go"od'));
        const [, label, ...rest] = result.checks;
        expect(result.labelValues).to.deep.equal(Object.keys(CASES).sort());
        expect(label).to.deep.include({ status: 'fail', details: { suggestions: result.labelValues.join() } });
        expect(rest.map(({ status }) => status)).to.deep.equal(Array(13).fill('unknown'));
        const narrowed = await test({ ...bindingTo('good'), extraMatchers: ['region="x"'] });
        expect(narrowed.checks[1].remediation).to.include('extraMatchers');
      });
    });
  }

  describe('without a cluster label', () => {
    needs('prometheus');
    it('advises a binding that then works', async () => {
      const { url } = await startStore('prometheus', completeCluster());
      const path = { datasourceId: (await addDatasource(hub, url)).id };
      const test = (binding) => ok(hub.api.testDatasource({ path, body: { binding } }));
      expect((await test(bindingTo('good'))).checks[1].remediation).to.include('set metrics.clusterLabel to ""');
      expect((await test({ ...path, clusterLabel: '' })).ok).to.equal(true);
    });
  });
});

describe('The readiness of the sample', () => {
  it('lacks only an agent, and claims no scrape', async () => {
    const hub = await startTestHub(await ENGINES.embedded(), { sample: true });
    const path = { cluster: (await ok(hub.api.listClusters())).items[0].name };
    const readiness = await eventually(async () => {
      const found = await ok(hub.api.getClusterReadiness({ path }));
      const passing = found.checks.filter(({ status }) => status === 'pass').map(({ id }) => id);
      return passing.includes('metrics.cadvisor') && passing.includes('metrics.recommendations') && found;
    });
    expect(readiness.state).to.equal('Registered');
    expect(readiness.checks.filter(({ status }) => status === 'fail').map(({ id }) => id)).to.deep.equal([
      'agent.connected',
    ]);
    expect(readiness.checks.find(({ id }) => id === 'metrics.scrape-interval').message).to.include('sample cluster');
    await hub.stop();
  });
});
