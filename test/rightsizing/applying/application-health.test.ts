import { expect } from 'chai';
import { readHealth } from '../../../modules/rightsizing/adapters/health/prometheus.ts';
import { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../../platform/adapters/prometheus/client.ts';
import { apiAt, expectProblem, ok } from '../../support/api.ts';
import { remoteWrite } from '../../support/remote-write.ts';
import { connectionTo } from '../../support/stores.ts';
import { DECLARED } from './manifests.ts';
import { scenarios } from './scenario.ts';

const now = () => Math.floor(Date.now() / 1000);

function writeRatio({ lab }, labels, value) {
  const series = { labels: { __name__: 'error_ratio', ...labels }, from: now() - 60, to: now(), every: 10 };
  return remoteWrite(lab.store.url, [{ ...series, valueAt: () => value }]);
}

scenarios("Applying: the application's own health", {}, (scenario) => {
  scenario('waits for data, and rolls back on a breach in its own namespace only', {}, async (app) => {
    const health = { query: 'error_ratio{service="$workload"}', max: '0.01' };
    await writeRatio(app, { namespace: 'elsewhere', service: 'app' }, 0.9);
    await app.reach({ guardrails: { rollback: { health } } }, 'Blocked', 'HealthUnknown');
    await app.event('blocked', 'HealthUnknown');
    await app.expectUntouched();

    await writeRatio(app, { namespace: app.namespace, service: 'app', pod: 'a' }, 0.001);
    await app.inPhase('Applied');
    await writeRatio(app, { namespace: app.namespace, service: 'app', pod: 'b' }, 0.5);
    expect((await app.event('rolled_back', 'HealthQuery')).message).to.include('gave 0.5, above the maximum of 0.01');
    await app.podsHave(DECLARED);
  });

  scenario("evaluates a query for the cluster's own agent, within its cluster", { unseen: true }, async (app) => {
    const { hub, name, token, store } = app.lab;
    const scope = { namespace: `${app.namespace}-own`, workload: 'app', seconds: 30 };
    const ask = (query, cluster = name) =>
      apiAt(hub.url, token).getApplicationHealth({ path: { cluster }, query: { ...scope, query } });
    expect(await ok(ask('-1'))).to.deep.equal({ lowest: -1, highest: -1, current: true });
    expect(await ok(ask('vector(0) / 0'))).to.deep.equal({ current: false });
    expect(await ok(ask('vector(1) / 0'))).to.include({ highest: Number.MAX_VALUE });
    await expectProblem(ask('sum('), 400, 'invalid_query');
    await expectProblem(ask('up', 'another'), 403, 'cluster_forbidden');

    await writeRatio(app, { namespace: scope.namespace, region: 'east' }, 1);
    await writeRatio(app, { namespace: scope.namespace, region: 'west' }, 2);
    const client = new PrometheusClient(connectionTo(store.url), new Destinations(['127.0.0.1']));
    const cluster = [{ label: 'region', operator: '=', value: 'east' }];
    const read = (query) => readHealth(client, { ...scope, query, cluster, now: now() }, new AbortController().signal);
    expect(await read('sum(error_ratio)')).to.deep.equal({ lowest: 1, highest: 1, current: true });
    expect(await read('error_ratio{region="west"}')).to.deep.equal({ current: false });
  });
});
