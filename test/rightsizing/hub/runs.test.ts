import { expect } from 'chai';
import { sampleFleet } from '../../../modules/rightsizing/adapters/sample/fleet.ts';
import { SampleSource } from '../../../modules/rightsizing/adapters/sample/source.ts';
import { SourceError } from '../../../platform/domain/problem.ts';
import { allPages, expectProblem, ok, rerun } from '../../support/api.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';
import { eventually } from '../../support/programs.ts';

const TWELVE = sampleFleet()[2].workloads.slice(0, 12);
const sourceOf = (workloads) => new SampleSource({ name: 'test', workloads });

/** A source whose read waits until `release` is called. */
function heldSource(workloads) {
  const held = { started: false };
  const released = new Promise((resolve) => (held.release = resolve));
  held.source = sourceOf(workloads);
  held.source.readInventory = async () => {
    held.started = true;
    await released;
    return { workloads, warnings: [] };
  };
  return held;
}

onEachEngine('recommender runs', (newStorage) => {
  const hub = useHub(newStorage);
  // What each cluster's store holds is up to the test.
  const sources = new Map();
  let cluster;
  let clusters = 0;

  beforeEach(async () => {
    hub.modules.rightsizing.openSource = ({ name }) => sources.get(name);
    cluster = `cluster-${++clusters}`;
    sources.set(cluster, sourceOf(TWELVE));
    await ok(hub.api.createCluster({ body: { name: cluster, environment: 'prod', reason: 'test' } }));
    await hub.settled();
  });

  const runWith = (source) => sources.set(cluster, source) && rerun(hub.api, cluster);
  const workloads = () => allPages(hub.api.listWorkloads, { query: { cluster, sort: 'name' } });
  const schedule = () => hub.db('recommender_schedule').where({ cluster });
  const ago = (interval) => hub.db.raw('now() - ?::interval', [interval]);
  const summary = async () => (await ok(hub.api.getSummary())).clusters.find((one) => one.cluster === cluster);
  const trend = async (query) => (await ok(hub.api.getSavingsTrend({ query: { cluster, ...query } }))).series[0].points;
  const nextRunIn = async () =>
    (await schedule().first(hub.db.raw('extract(epoch from due_at - last_finished_at)::float8 as seconds'))).seconds;

  it('start on registration, and again when the interval is over', async () => {
    const [first] = await workloads();
    expect(await nextRunIn()).to.be.closeTo(24 * 3600, 600);
    await schedule().update({ due_at: ago('1 second') });
    await hub.settled();
    const [second] = await workloads();
    expect(second.recommendationID).to.not.equal(first.recommendationID);
  });

  it('merge requests that wait, and are not reported done by a run that began earlier', async () => {
    const [earlier, later] = [heldSource(TWELVE), heldSource(TWELVE)];
    sources.set(cluster, earlier.source);
    await ok(hub.api.recompute({ query: { cluster } }));
    await eventually(() => earlier.started);
    sources.set(cluster, later.source);

    const request = await ok(hub.api.recompute({ query: { cluster } }));
    expect(request).to.include({ cluster, coalesced: false });
    expect(await ok(hub.api.recompute({ query: { cluster } }))).to.deep.equal({ ...request, coalesced: true });
    earlier.release();
    await eventually(() => later.started);
    expect((await summary()).lastRecommenderRunAt < request.requestedAt).to.equal(true);
    later.release();
    await hub.settled();
    expect((await summary()).lastRecommenderRunAt > request.requestedAt).to.equal(true);
  });

  it('cover every cluster when none is named', async () => {
    const { requestedAt, cluster: named } = await ok(hub.api.recompute());
    await hub.settled();
    const times = (await ok(hub.api.getSummary())).clusters.map(({ lastRecommenderRunAt }) => lastRecommenderRunAt);
    expect([named, times.filter((time) => time > requestedAt).length]).to.deep.equal([undefined, clusters]);
    await expectProblem(hub.api.recompute({ query: { cluster: 'nowhere' } }), 404, 'cluster_not_found');
  });

  it('remove a workload that is gone, and bring it back with its history', async () => {
    const path = { id: `${cluster}/shop/Deployment/storefront` };
    const { firstSeenAt } = await ok(hub.api.getWorkload({ path }));
    await runWith(sourceOf(TWELVE.slice(1)));
    await expectProblem(hub.api.getWorkload({ path }), 404, 'workload_not_found');
    expect((await trend()).at(-1).total).to.equal((await summary()).monthlySavingsUSD.total);

    await runWith(sourceOf(TWELVE));
    expect(await ok(hub.api.getWorkload({ path }))).to.include({ firstSeenAt });
    expect((await ok(hub.api.getWorkloadHistory({ path }))).recommendations).to.have.length(2);
  });

  it('keep the recommendation of a workload that has no data this time', async () => {
    const storefront = async () => (await workloads()).find(({ name }) => name === 'storefront');
    const before = await storefront();
    const { warnings } = await runWith(sourceOf([{ ...TWELVE[0], replicas: 0 }, ...TWELVE.slice(1)]));
    expect(warnings).to.deep.equal(['No data, so no recommendation, for 1 workload: shop/Deployment/storefront.']);
    expect(await storefront()).to.deep.equal(before);
  });

  const withoutRequests = (workload) => ({
    ...workload,
    containers: workload.containers.map((one) => ({ ...one, requests: {} })),
  });
  for (const [what, remaining, message] of [
    ['workloads', TWELVE.slice(0, 5), '5 workloads were found where there were 12'],
    ['requests', TWELVE.map(withoutRequests), '0 workloads have requests where 12 had'],
  ]) {
    it(`believe that most ${what} are gone only after half an hour`, async () => {
      const before = await workloads();
      for (const attempt of [1, 2]) expect((await runWith(sourceOf(remaining))).error, attempt).to.include(message);
      expect(await workloads()).to.deep.equal(before);

      await schedule().update({ drop_seen_at: ago('31 minutes') });
      expect((await runWith(sourceOf(remaining))).succeeded).to.equal(true);
      expect(await workloads()).to.have.length(remaining.length);
    });
  }

  it('change nothing when they find nothing or fail, and retry ever less often', async () => {
    const before = [await workloads(), await summary()];
    const failing = (error) => ({ readInventory: () => Promise.reject(error) });
    const waits = [];
    for (const source of [sourceOf([]), failing(new SourceError('down')), failing(new TypeError('a private detail'))]) {
      const { succeeded, error } = await runWith(source);
      expect([succeeded, error.includes('private')]).to.deep.equal([false, false]);
      waits.push(await nextRunIn());
    }
    expect([await workloads(), await summary()]).to.deep.equal(before);
    expect(waits).to.deep.equal([60, 120, 240]);
  });

  it('store nothing for a cluster that was deleted meanwhile', async () => {
    const held = heldSource(TWELVE);
    sources.set(cluster, held.source);
    await ok(hub.api.recompute({ query: { cluster } }));
    await eventually(() => held.started);
    await ok(hub.api.deleteCluster({ path: { cluster }, headers: { 'if-match': '1' }, body: { reason: 'test' } }));
    held.release();
    await eventually(() => hub.logs.some((line) => line.cluster === cluster && line.result === 'superseded'));
    expect(await workloads()).to.deep.equal([]);
    expect((await trend()).at(-1).total).to.equal(0);
  });

  it('start anew when the binding changes', async () => {
    sources.set(cluster, sourceOf(TWELVE.slice(1)));
    const body = { metrics: { datasourceId: 'local', clusterLabel: '' }, reason: 'test' };
    await ok(hub.api.updateCluster({ path: { cluster }, headers: { 'if-match': '1' }, body }));
    await hub.settled();
    expect(await workloads()).to.have.length(11);
  });

  it('take over from a replica whose claim has lapsed', async () => {
    sources.set(cluster, sourceOf(TWELVE.slice(1)));
    await schedule().update({
      claim_id: crypto.randomUUID(),
      claimed_at: ago('2 minutes'),
      claimed_until: ago('1 second'),
    });
    await hub.settled();
    expect(await workloads()).to.have.length(11);
  });

  it('keep every recommendation for a week, then one a day for 90 days', async () => {
    const workload_id = `${cluster}/shop/Deployment/storefront`;
    const midnight = Math.floor(Date.now() / 86400_000) * 86400_000;
    const at = ([days, hour]) => new Date(midnight - days * 86400_000 + hour * 3600_000);
    const [kept, dropped] = [
      [
        [89, 5],
        [10, 20],
        [3, 1],
        [3, 2],
      ],
      [
        [92, 5],
        [10, 19],
        [10, 0],
      ],
    ];
    await hub.db('recommendations').insert(
      [...kept, ...dropped].map((when) => ({
        id: crypto.randomUUID(),
        workload_id,
        generated_at: at(when),
        body: '{}',
      })),
    );
    await runWith(sourceOf(TWELVE));
    const times = await hub.db('recommendations').where({ workload_id }).orderBy('generated_at').pluck('generated_at');
    expect(times.slice(0, -2)).to.deep.equal(kept.map(at));
  });

  it("chart each bucket's closing value, from the last run before the range on", async () => {
    const total = (time, savings_cpu) => ({
      cluster,
      team: 'unassigned',
      time: `2026-01-${time}:00Z`,
      savings_cpu,
      savings_memory: 0.5,
    });
    await hub
      .db('run_totals')
      .insert([
        total('01T00:00', 9),
        total('02T00:00', 10),
        total('05T01:00', 20),
        total('05T01:59', 30),
        total('05T03:00', 40),
      ]);
    const points = await trend({ from: '2026-01-05T00:10:00Z', to: '2026-01-05T03:00:00Z', step: '1h' });
    expect(points.map(({ time, total }) => [time.slice(11), total])).to.deep.equal([
      ['00:00:00Z', 10.5],
      ['01:00:00Z', 30.5],
      ['02:00:00Z', 30.5],
    ]);
    expect(await trend({ to: '2025-12-31T00:00:00Z' })).to.deep.equal([]);
  });
});
