// A hub without a metrics store: every hour falls back on the replicas of a recommendation.
import { expect } from 'chai';
import * as migration from '../../../db/migrations/008-savings.ts';
import { getWorkloadRealizedSavings } from '../../../handlers/cost/savings.ts';
import { bucketStart } from '../../../modules/cost/domain/savings/ranges.ts';
import { readRealized, realizedBetween } from '../../../modules/cost/hub/savings/realized.ts';
import { compactRealized } from '../../../modules/cost/hub/savings/upkeep.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { codeOf, ifMatch, operatorOf, reason, refOf, SHOP, sourceOf } from '../../rightsizing/hub/fixtures.ts';
import { expectProblem, ok, rerun } from '../../support/api.ts';
import { DAY, Gi, HOUR } from '../../support/exporters.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';
import { addCluster, applied, at, compute, released, thisHour, workedExample } from './fixtures.ts';

const NOW = thisHour();
const TODAY = NOW - (NOW % DAY);
const CART = { ...SHOP[1], autoscaler: undefined, replicas: 3 };

/** A core less on each of three replicas, which at 0.04 is 0.12 an hour. */
const oneCore = (name, from, to) => [
  applied(name, from, { cpu: '2' }, { cpu: '1' }),
  ...(to ? [released(name, to)] : []),
];

onEachEngine('stored savings', (newStorage) => {
  const hub = useHub(newStorage);
  let cluster, rates;
  const compact = () => compactRealized(hub.db, new AbortController().signal);
  const realize = async (events) => {
    await cluster.send(events);
    await compute(hub);
    return cluster.realized();
  };

  beforeEach(async () => {
    rates = { source: 'metrics', cpuCoreHourUSD: 0.04, memoryGiBHourUSD: 0.005 };
    hub.modules.rightsizing.openSource = () => {
      const source = sourceOf([CART]);
      const readInventory = source.readInventory.bind(source);
      return Object.assign(source, {
        readInventory: async (request) => ({ ...(await readInventory(request)), rates }),
      });
    };
    cluster = await addCluster(hub);
  });

  it('are zero before anything is applied', async () => {
    const result = await ok(hub.api.getWorkloadRealizedSavings({ path: { id: cluster.idOf('cart') } }));
    expect(result).to.not.have.property('since');
    expect([result.total.total, result.points.length]).to.deep.equal([0, 30]);
    expect(Date.parse(result.computedThrough) / 1000).to.be.at.least(NOW);
  });

  it('say which hours rest on a fall-back, and are negative for a raised request', async () => {
    const raised = [applied('cart', NOW - 10 * HOUR, { memory: '1Gi' }, { memory: '3Gi' }), released('cart', NOW)];
    const result = await realize([...raised, ...oneCore('unknown', NOW - 4 * HOUR, NOW)]);
    expect(result.total).to.deep.equal({ cpu: 0, memory: -0.3, total: -0.3 });
    expect(result.coverage).to.deep.equal({
      workloadHours: 14,
      replicasFromRecommendations: 10,
      withoutReplicas: 4,
      defaultPricing: 0,
    });
    await ok(hub.api.getWorkloadRealizedSavings({ path: { id: cluster.idOf('unknown') } }));
  });

  it('never reprice an hour, not even for a late event', async () => {
    await realize(oneCore('cart', NOW - 10 * HOUR, NOW - 5 * HOUR));
    rates = { ...rates, cpuCoreHourUSD: 4 };
    await rerun(hub.api, cluster.name);
    expect(await hub.db('run_rates').where(cluster.path).orderBy('time').pluck('cpu_rate')).to.deep.equal([0.04, 4]);
    expect((await realize([applied('cart', NOW - 30 * HOUR, { cpu: '3' }, { cpu: '2' })])).total.total).to.equal(3.6);
    const shortened = await realize([released('cart', NOW - 29 * HOUR)]);
    expect([shortened.total.total, shortened.coverage.workloadHours]).to.deep.equal([0.72, 6]);
  });

  it('use the built-in rates where no run has stored any, and keep to them', async () => {
    await hub.db('run_rates').where(cluster.path).delete();
    await realize(oneCore('cart', NOW - 10 * HOUR, NOW - 6 * HOUR));
    await rerun(hub.api, cluster.name);
    const { total, coverage } = await realize([released('cart', NOW - 8 * HOUR)]);
    expect([total.total, coverage.defaultPricing]).to.deep.equal([0.16, 2]);
  });

  it('follow a workload to the team that owns it today', async () => {
    await realize(oneCore('cart', NOW - 10 * HOUR, NOW));
    const id = cluster.idOf('cart');
    await hub.db('workloads').where({ id }).update({ team: 'payments' });
    const totalFor = async (query) => (await cluster.realized(query)).total.total;
    const filters = [{ team: 'payments' }, { team: 'unassigned' }, { namespace: ['shop', 'x'] }, { namespace: 'x' }];
    expect(await Promise.all(filters.map(totalFor))).to.deep.equal([1.2, 0, 1.2, 0]);

    const [owner, stranger] = [operatorOf(['payments']), operatorOf(['search'])];
    const seenBy = ({ scope }) => readRealized(hub.db, scope, {}, { step: 'day' });
    expect((await seenBy(owner)).inRange.total).to.equal(1.2);
    expect(await seenBy(stranger)).to.deep.include({ since: undefined, inRange: { cpu: 0, memory: 0, total: 0 } });
    const ask = (caller) => codeOf(getWorkloadRealizedSavings({ caller, path: { id }, query: {} }, hub.modules.cost));
    expect([await ask(owner), await ask(stranger)]).to.deep.equal(['accepted', 'workload_not_found']);
  });

  it('end when a workload is deleted, and outlast it, its events and its cluster', async () => {
    const id = cluster.idOf('cart');
    await hub
      .db('workloads')
      .where({ id })
      .update({ deleted_at: at(NOW - 5 * HOUR), recommendation_id: null });
    const result = await realize(oneCore('cart', NOW - 10 * HOUR));
    expect([result.total.total, result.releasedNow.cpuCores]).to.deep.equal([0.6, 0]);

    await hub.db('events').where(cluster.path).delete();
    await hub.db('recommendations').where({ workload_id: id }).delete();
    await hub.db('workloads').where({ id }).delete();
    await ok(hub.api.deleteCluster({ path: cluster.path, headers: ifMatch(1), body: { reason } }));
    expect((await ok(hub.api.getWorkloadRealizedSavings({ path: { id } }))).total.total).to.equal(0.6);
  });

  it('give any range by the hour to the digest, and what is released now', async () => {
    const events = oneCore('cart', NOW - 60 * HOUR);
    expect((await realize(events)).releasedNow).to.deep.equal({ cpuCores: 3, memoryBytes: 0 });
    await hub.db('events').where(cluster.path).delete();
    await realize(events);
    const scope = { ...EVERYTHING, clusters: [cluster.name] };
    const between = (from, to) => realizedBetween(hub.db, scope, { from: NOW - from * HOUR, to: NOW - to * HOUR });
    expect(await between(55, 2)).to.deep.equal({ usd: 6.36, since: NOW - 60 * HOUR });
    expect([(await between(3, 2)).usd, (await between(100, 59)).usd]).to.deep.equal([0.12, 0.12]);
  });

  it('read the same after old months are rolled up, and keep the total after those expire', async () => {
    const month = bucketStart(NOW - 35 * DAY, 'month', -1);
    await realize(oneCore('cart', month + 25.5 * DAY, month + 34 * DAY));
    const queries = [
      {},
      { step: 'day', from: at(month) },
      { from: at(month + 27 * DAY) },
      { to: at(month + 27 * DAY) },
    ];
    const read = () =>
      Promise.all(queries.map(async (query) => ({ ...(await cluster.realized(query)), computedThrough: 0 })));
    const before = await read();
    expect(before.map(({ inRange }) => inRange.total)).to.deep.equal([24.48, 24.48, 20.16, 4.32]);
    const months = hub.db('realized_months').where({ workload_id: cluster.idOf('cart') });

    await compact();
    expect(await months.clone(), 'more late events may follow').to.have.length(0);
    await hub
      .db('realized_workloads')
      .where(cluster.path)
      .update({ reopened_at: at(NOW - 8 * DAY) });
    await compact();
    expect(await months.clone()).to.have.length(1);
    expect(await read()).to.deep.equal(before);

    // The month is final, so this holds from its end.
    const rest = (month + 34 * DAY - bucketStart(month, 'month', 1)) / HOUR;
    const { total } = await realize([applied('cart', month + DAY, { cpu: '3' }, { cpu: '2' })]);
    expect(total.total).to.be.closeTo(24.48 + rest * 0.12, 1e-9);
    await months.clone().update({ month: at(NOW - 1200 * DAY) });
    await compact();
    expect(await months.clone()).to.have.length(0);
    expect((await cluster.realized()).total).to.deep.equal(total);
  });

  it('fold changes of over 400 days ago into one, and ignore events that arrive that late', async () => {
    const steps = ['4', '3', '2'].map((cpu, n) =>
      applied('cart', NOW - (9 - n) * HOUR, { cpu }, { cpu: `${cpu - 1}` }),
    );
    await realize([
      ...steps,
      released('cart', NOW - 8.5 * HOUR),
      applied('cart', NOW - 401 * DAY, { cpu: '9' }, { cpu: '1' }),
    ]);
    const changes = hub.db('realized_changes').where({ workload_id: cluster.idOf('cart') });
    await changes.clone().update({ time: hub.db.raw(`time - interval '500 days'`) });
    await compact();
    expect(await changes.clone().select('cpu', 'resets')).to.deep.equal([{ cpu: 2000, resets: [] }]);
  });

  it('refuse what cannot be answered', async () => {
    const { api } = hub;
    const trend = (query) => api.getNodeCostTrend({ query: { ...cluster.path, ...query } });
    await expectProblem(api.getRealizedSavings({ query: { from: at(NOW - 1100 * DAY) } }), 400, 'invalid_time_range');
    await expectProblem(api.getRealizedSavings({ query: { from: at(NOW), to: at(NOW) } }), 400, 'invalid_time_range');
    await expectProblem(api.getRealizedSavings({ query: { step: 'hour' } }), 400, 'invalid_step');
    await expectProblem(
      api.getWorkloadRealizedSavings({ path: { id: cluster.idOf('none') } }),
      404,
      'workload_not_found',
    );
    await expectProblem(trend({ from: at(NOW - 401 * DAY) }), 400, 'invalid_time_range');
    await expectProblem(trend({ from: at(NOW - 32 * DAY), step: 'hour' }), 400, 'invalid_time_range');
    await expectProblem(trend({ cluster: undefined }), 400, 'invalid_cluster');
    await expectProblem(trend({ cluster: 'none' }), 404, 'cluster_not_found');
    await expectProblem(api.getClusterCapacity({ path: { cluster: 'none' } }), 404, 'cluster_not_found');
    await expectProblem(cluster.agent.getClusterCapacity({ path: cluster.path }), 403, 'role_forbidden');
    expect((await ok(trend({ from: at(TODAY + DAY), to: at(TODAY + 2 * DAY) }))).points).to.have.length(24);
  });

  it("estimate nodes from the agent's report, the recommendations and the rates", async () => {
    const capacity = () => ok(hub.api.getClusterCapacity({ path: cluster.path }));
    expect(await capacity())
      .to.include.keys('totals')
      .and.to.not.have.any.keys('reportedAt', 'estimate');

    const containers = [{ name: CART.containers[0].name, requests: { cpu: '7', memory: '1Gi' } }];
    await cluster.report({
      capacity: {
        observedAt: at(NOW),
        autoscalers: [{ kind: 'karpenter' }],
        nodePools: [{ name: 'main', autoscaler: 'karpenter', consolidationPolicy: 'WhenEmpty' }],
        nodes: ['a', 'b', 'c'].map((name) => ({ name, nodePool: 'main', allocatable: { cpu: '8', memory: '32Gi' } })),
        podGroups: [{ workload: refOf('cart'), nodePool: 'main', count: 3, containers }],
      },
    });
    const result = await capacity();
    expect(result).to.include({ cluster: cluster.name, observedAt: at(NOW) });
    expect(result.totals.allocatable).to.deep.equal({ cpuCores: 24, memoryBytes: 96 * Gi });
    expect(result.estimate).to.include({
      estimatedNodes: 1,
      savingsMonthlyUSD: 700.8,
      recommendations: 1,
      priceSource: 'rates',
    });
    expect(result.blockers.map(({ type }) => type)).to.deep.equal(['consolidation-policy']);
    expect((await fetch(new URL(result.estimate.methodURL, hub.url))).status).to.equal(200);
    await cluster.report({});
    expect((await capacity()).reportedAt)
      .to.be.a('string')
      .and.to.equal(result.reportedAt);
  });

  it('include the events and runs that were stored before their migration', async () => {
    const odd = applied('other', NOW, { cpu: '0.0015', memory: '1.5G' }, { cpu: '1m', memory: '100Mi' });
    const huge = { ...applied('other', NOW, { memory: '99999999999T' }, { memory: '1' }), strategy: 'rollout' };
    await cluster.send([...workedExample('cart', NOW - 10 * HOUR), released('cart', NOW), odd, huge]);
    await compute(hub);
    const read = async () => ({
      changes: await hub.db('realized_changes').whereLike('workload_id', `${cluster.name}/%`).orderBy('id'),
      counts: await hub
        .db('action_counts')
        .where(cluster.path)
        .orderByRaw('1, 2, 3, 4, 5')
        .select('workload_id', 'type', 'strategy', 'resource', 'reason', 'count'),
    });
    const ingested = await read();

    await hub.db.transaction(async (tx) => {
      await tx.raw('lock table agents, realized_workloads');
      await tx('events').whereNot(cluster.path).delete();
      await tx.raw(`drop table realized_changes, realized_days, realized_months, realized_hours, realized_workloads,
        run_rates, action_counts`);
      await tx.raw('drop type realized_day');
      await tx.raw('alter table agents drop capacity_reported_at');
      await migration.up(tx);
    });
    expect(await read()).to.deep.equal(ingested);
    await compute(hub);
    expect((await cluster.realized()).total.total).to.equal(1.2);
  });
});
