// Savings and node cost from the series of a real Prometheus.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import fc from 'fast-check';
import { sumOf } from '../../../platform/domain/collections.ts';
import { expectProblem, ok } from '../../support/api.ts';
import { once } from '../../support/cleanup.ts';
import { DAY, distinct, Gi, HOUR, metric, MINUTE, pod, recentStep, relabel } from '../../support/exporters.ts';
import { onEachEngine, startTestHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { connectionTo, startStore } from '../../support/stores.ts';
import { addCluster, applied, at, compute, released, thisHour, workedExample } from './fixtures.ts';

const END = thisHour() - HOUR;
const START = END - 721 * HOUR;
const MONTH = { from: START, to: recentStep(), every: 5 * MINUTE };
const LATELY = { from: END - 4 * HOUR, to: recentStep(), every: 5 * MINUTE };
const BINDING = { datasourceId: 'local', clusterLabel: '' };

function replica(workload, name, life, { node, usage } = {}) {
  const containers = [{ requests: { cpu: 1, memory: Gi }, ...usage }];
  return pod({ namespace: 'shop', name, owner: `Deployment/${workload}`, node, containers, ...life }).filter(
    ({ labels }) => usage || /owner|requests/.test(labels.__name__),
  );
}

/** Scraped a second time, without `honor_labels`. */
const scrapedAgain = (series) =>
  relabel(series, ({ namespace, pod: name, container }) => ({
    ...{ exported_namespace: namespace, exported_pod: name, exported_container: container },
    ...{ namespace: 'monitoring', pod: 'kube-state-metrics-0', container: 'main' },
  }));

/** They reach a few minutes ahead, so that the node still runs when the last test asks. */
function nodeSeries(node) {
  const life = { ...LATELY, to: Date.now() / 1000 + 9 * MINUTE, every: MINUTE };
  return [
    metric('kube_node_status_allocatable', { node, resource: 'cpu' }, life, 4),
    metric('kube_node_status_allocatable', { node, resource: 'memory' }, life, 16 * Gi),
    metric('kerf_node_hourly_cost_usd', { node, instance_type: 'm.large', source: 'static' }, life, 0.24),
    metric('kerf_cpu_core_hourly_cost_usd', { node, source: 'static' }, life, 0.04),
    metric('kerf_memory_gib_hourly_cost_usd', { node, source: 'static' }, life, 0.005),
  ];
}

const sharedStore = once(() =>
  startStore(
    'prometheus',
    distinct(
      [1, 2, 3].map((n) => replica('cart', `cart-${n}`, MONTH)),
      // One and a half pods in the hour before END: the others do not hold a place on a node.
      replica('api', 'api-1', LATELY, { usage: { cpu: 0.1, memory: Gi / 2 } }),
      scrapedAgain(replica('api', 'api-1', LATELY)),
      scrapedAgain(replica('api', 'api-2', { ...LATELY, from: END - HOUR / 2 })),
      replica('api', 'api-waiting', LATELY, { node: '' }),
      replica('api', 'api-evicted', LATELY),
      metric('kube_pod_status_phase', { namespace: 'shop', pod: 'api-evicted', phase: 'Failed' }, LATELY),
      metric('kube_pod_status_phase', { namespace: 'shop', pod: 'api-1', phase: 'Failed' }, LATELY, 0),
      ['node-1', 'node-2'].map(nodeSeries),
    ),
  ),
);

onEachEngine('savings measured in Prometheus', (newStorage, engine) => {
  needs('prometheus');
  let hub, proxy;
  before(async () => {
    proxy = await startProxy((await sharedStore()).url);
    hub = await startTestHub(await newStorage(), { prometheus: connectionTo(proxy.url) });
  });
  afterEach(() => (proxy.intercept = undefined));
  after(() => hub?.stop());

  /** By the hub's own job. */
  const computedFor = (cluster) =>
    eventually(async () => {
      await sleep(200);
      return (await cluster.realized()).computedThrough > at(END);
    });
  const oneHourOfApi = () => [applied('api', END - HOUR, { cpu: '101' }, { cpu: '1' }), released('api', END)];

  it('come to 86.40 in the worked example, whatever the order and repetition of the events', async () => {
    const events = workedExample('cart', START);
    const shuffled = fc.shuffledSubarray([...events, ...events], { minLength: 2 * events.length });
    const [order] = fc.sample(shuffled, { seed: engine.length, numRuns: 1 });
    const cluster = await addCluster(hub, BINDING);
    // The last two first, so that hours which are stored already must be corrected.
    await cluster.send(events.slice(-2));
    await computedFor(cluster);
    expect((await cluster.realized()).total.total).to.equal(26.37);
    await cluster.send(order.slice(0, 9));
    await cluster.send(order.slice(9));
    await computedFor(cluster);

    const request = { path: { id: cluster.idOf('cart') }, query: { from: at(START) } };
    const result = await ok(hub.api.getWorkloadRealizedSavings(request));
    const amount = { cpu: 86.4, memory: 0, total: 86.4 };
    expect(result).to.deep.include({
      since: at(START),
      step: 'day',
      total: amount,
      inRange: amount,
      releasedNow: { cpuCores: 0, memoryBytes: 0 },
      coverage: { workloadHours: 720, replicasFromRecommendations: 0, withoutReplicas: 0, defaultPricing: 0 },
    });
    expect(result.points[1]).to.deep.include({ total: 2.88, released: { cpuCores: 3, memoryBytes: 0 } });
    const monthly = await cluster.realized();
    expect(monthly.points).to.have.length(12);
    expect(sumOf(monthly.points, ({ total }) => total)).to.be.closeTo(86.4, 1e-9);
  });

  it('count each scheduled pod once, and wait while the store is down', async () => {
    const cluster = await addCluster(hub, BINDING);
    proxy.intercept = ({ query, answer }) => query.includes('kube_pod_status_phase') && answer(403, 'no');
    await cluster.send(oneHourOfApi());
    await compute(hub);
    const waiting = await cluster.realized();
    expect([waiting.computedThrough, waiting.coverage.workloadHours]).to.deep.equal([at(END - HOUR), 0]);
    await expectProblem(hub.api.getNodeCostTrend({ query: cluster.path }), 502, 'datasource_unavailable');

    proxy.intercept = undefined;
    await compute(hub);
    expect((await cluster.realized()).total.total).to.equal(100 * 1.5 * 0.04);
  });

  it('keep their replicas when a late event comes after the store has lost them', async () => {
    const cluster = await addCluster(hub, BINDING);
    await cluster.send(oneHourOfApi());
    await compute(hub);
    proxy.intercept = ({ answer }) => answer(200, { status: 'success', data: { result: [] } });
    await cluster.send([applied('api', END - HOUR, { cpu: '201' }, { cpu: '101' })]);
    await compute(hub);
    const { total, coverage } = await cluster.realized();
    expect([total.total, coverage.replicasFromRecommendations]).to.deep.equal([12, 0]);
  });

  it('replace a fall-back by the samples that have reached the store by the second reading', async () => {
    const cluster = await addCluster(hub, BINDING);
    const day = END - (END % DAY) - 2 * DAY;
    proxy.intercept = ({ answer }) => answer(200, { status: 'success', data: { result: [] } });
    await cluster.send([applied('cart', day, { cpu: '2' }, { cpu: '1' }), released('cart', day + HOUR)]);
    await computedFor(cluster);
    expect((await cluster.realized()).coverage).to.include({ workloadHours: 1, withoutReplicas: 1 });

    proxy.intercept = undefined;
    await hub
      .db('realized_workloads')
      .where(cluster.path)
      .update({ final_through: at(day) });
    await compute(hub);
    const { total, coverage } = await cluster.realized();
    expect([total.total, coverage.withoutReplicas]).to.deep.equal([0.12, 0]);
  });

  it('stand beside the cost, the number and the use of the nodes', async () => {
    const cluster = await addCluster(hub, BINDING);
    await cluster.send(oneHourOfApi());
    await compute(hub);
    const trend = await ok(
      hub.api.getNodeCostTrend({ query: { ...cluster.path, from: at(END - 6 * HOUR), to: at(END) } }),
    );
    expect(trend).to.include({ cluster: cluster.name, step: 'hour', relation: 'correlated' });
    expect(trend.points[0]).to.deep.equal({ time: at(END - 6 * HOUR), released: { cpuCores: 0, memoryBytes: 0 } });
    expect(trend.points.slice(5)).to.deep.equal([
      {
        time: at(END - HOUR),
        nodeCostUSDPerHour: 0.48,
        nodes: 2,
        cpuRequestedRatio: 4.5 / 8,
        memoryRequestedRatio: 0.1406,
        released: { cpuCores: 150, memoryBytes: 0 },
      },
    ]);
    const daily = await ok(hub.api.getNodeCostTrend({ query: cluster.path }));
    expect([daily.step, daily.points.length, daily.points.findLast(({ nodes }) => nodes).nodes]).to.deep.equal([
      'day',
      31,
      2,
    ]);
  });

  it('price the node estimate by the nodes, less the discount', async () => {
    const cluster = await addCluster(hub, BINDING);
    const nodes = ['node-1', 'node-2'].map((name) => ({ name, instanceType: 'm.large', allocatable: { cpu: '4' } }));
    await cluster.report({ capacity: { observedAt: at(END), nodePools: [], nodes, podGroups: [] } });
    const estimate = async () => (await ok(hub.api.getClusterCapacity({ path: cluster.path }))).estimate;
    expect(await estimate()).to.include({ priceSource: 'metrics', currentMonthlyUSD: 350.4 });

    const { version } = await ok(hub.api.getPricingSettings());
    const body = { value: { defaultDiscountPercent: 50, clusters: [] }, reason: 'test' };
    await ok(hub.api.putPricingSettings({ headers: { 'if-match': `"${version}"` }, body }));
    expect(await estimate()).to.include({ currentMonthlyUSD: 175.2 });
    const trend = await ok(hub.api.getNodeCostTrend({ query: { ...cluster.path, from: at(END - HOUR), to: at(END) } }));
    expect(trend.points[0].nodeCostUSDPerHour).to.equal(0.24);
  });
});
