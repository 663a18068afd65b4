import { join } from 'node:path';
import { expect } from 'chai';
import { backUp } from '../../../apps/hub/backup/backup.ts';
import { restore } from '../../../apps/hub/backup/restore.ts';
import { appliedMigrations, migrateTo } from '../../../db/migrate.ts';
import { openDatabase } from '../../../db/open.ts';
import { hashToken } from '../../../modules/identity/hub/tokens.ts';
import { DEFAULT_RULES, formatRecommenderSettings } from '../../../modules/rightsizing/domain/settings.ts';
import { DEFAULT_SETTINGS } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { sizeCluster } from '../../../modules/rightsizing/shared/size-cluster.ts';
import { freezeUsage, ifMatch, reason, refOf, SHOP, sourceOf, statusOf } from '../../rightsizing/hub/fixtures.ts';
import { ok, rerun } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { EMPTY, onEachEngine, startTestHub } from '../../support/hub.ts';

const AGENT_TOKEN = 'ro-a-token-of-the-first-release';
const path = { id: 'east/shop/Deployment/cart' };

/**
 * Leaves the database as the first release would, and returns its one recommendation. `later` may take it through
 * some of the migrations that followed.
 */
async function fillAtFirstMigration(storage, later) {
  const { db, close } = await openDatabase(storage, console.warn);
  const migrations = await appliedMigrations(db);
  await db.raw('drop schema public cascade');
  await db.raw('create schema public');
  await db.transaction((tx) => migrateTo(tx, ['001-foundation']));

  const now = Math.floor(Date.now() / 1000) - 60;
  const sized = await sizeCluster(sourceOf([SHOP[1]]), { now, until: now, namespaces: [], settings: DEFAULT_SETTINGS });
  const { recommendation } = sized.workloads[0].advice;
  const { cpu: savings_cpu, memory: savings_memory } = recommendation.monthlySavingsUSD;
  const [cluster, actor] = ['east', JSON.stringify({ type: 'system', name: 'allot' })];
  const metrics = JSON.stringify({ datasourceId: 'local', clusterLabel: '' });
  const rows = [
    [
      'clusters',
      {
        name: cluster,
        description: '',
        environment: 'prod',
        owner: 'data',
        policy_source: 'both',
        metrics,
        sample: false,
        version: 3,
        updated_by: actor,
      },
    ],
    ['recommender_schedule', { cluster }],
    ['api_tokens', { sha256: hashToken(AGENT_TOKEN), role: 'agent', cluster, description: '' }],
    [
      'config_changes',
      {
        id: crypto.randomUUID(),
        actor,
        action: 'ClusterCreated',
        target_type: 'cluster',
        target_id: cluster,
        cluster,
        reason,
      },
    ],
    [
      'workloads',
      {
        ...path,
        cluster,
        ...refOf('cart'),
        has_requests: true,
        recommendation_id: recommendation.id,
        savings_cpu,
        savings_memory,
      },
    ],
    [
      'workloads',
      { id: 'east/shop/Deployment/gone', cluster, ...refOf('gone'), has_requests: true, deleted_at: new Date() },
    ],
    [
      'recommendations',
      {
        id: recommendation.id,
        workload_id: path.id,
        generated_at: recommendation.generatedAt,
        body: JSON.stringify(recommendation),
      },
    ],
    ['run_totals', { cluster, team: 'unassigned', time: recommendation.generatedAt, savings_cpu, savings_memory }],
  ];
  for (const [table, row] of rows) await db(table).insert(row);
  await later?.(db, migrations);
  await close();
  return JSON.parse(JSON.stringify(recommendation));
}

onEachEngine('a database of the first release', (newStorage) => {
  it('opens with all that it held, and then works with an agent', async () => {
    const storage = await newStorage();
    const recommendation = await fillAtFirstMigration(storage);
    const hub = await startTestHub(storage);
    await hub.settled();
    const { api } = hub;
    const east = { cluster: 'east' };
    const names = async () => (await ok(api.listWorkloads())).items.map(({ name }) => name);

    expect(await ok(api.getClusterAdmin({ path: east }))).to.include({ owner: 'data', version: 3, paused: false });
    expect(await ok(api.getWorkload({ path }))).to.deep.include({ recommendation, phase: 'Pending' });
    expect((await ok(api.getSavingsTrend())).series[0].points.at(-1).total).to.equal(
      recommendation.monthlySavingsUSD.total,
    );
    expect((await ok(api.getSummary())).fleet).to.deep.include({
      workloads: 1,
      workloadsByPhase: { Pending: 1 },
      monthlySavingsUSD: recommendation.monthlySavingsUSD,
    });
    expect((await ok(api.queryConfigAudit({ query: east }))).items).to.have.length(1);

    const agent = hub.as(AGENT_TOKEN);
    expect((await ok(agent.getClusterConfig({ path: east }))).epoch).to.match(/^[\da-f-]{36}$/);
    for (const items of [[statusOf('cart'), statusOf('gone')], [], []]) {
      const fullReport = { id: crypto.randomUUID(), complete: true };
      await ok(agent.reportWorkloadStatus({ path: east, body: { items, fullReport } }));
    }
    expect(await names()).to.deep.equal(['cart']);
    hub.modules.rightsizing.openSource = () => sourceOf([SHOP[0]]);
    await rerun(api, 'east');
    expect(await names()).to.deep.equal(['storefront']);
    await hub.stop();
  });
});

onEachEngine('a hub from before the hub resolved policies', (newStorage, engine) => {
  const actor = JSON.stringify({ type: 'system', name: 'allot' });
  const withoutLimits = { ...SHOP[1], containers: SHOP[1].containers.map((one) => ({ ...one, limits: {} })) };
  const strategies = async ({ api }) =>
    (await ok(api.getRecommenderSettings())).value.profiles.map(({ strategy }) => strategy);

  /** With what an agent of that time had reported, and a policy that turns CPU off. */
  const fill = (storage, savedSettings) =>
    fillAtFirstMigration(storage, async (db, migrations) => {
      const earlier = migrations.filter((name) => name < '018');
      await db.transaction((tx) => migrateTo(tx, earlier));
      const settings = { ...DEFAULT_SETTINGS, memoryLimitEqualsRequest: true };
      const inputs = JSON.stringify({ settings, jvms: [] });
      const status = JSON.stringify(statusOf('cart', { settings }));
      await db('workloads').where(path).update({ status, sizing_inputs: inputs, sized_with: inputs });
      await db('recommender_schedule').update({ due_at: db.raw(`now() + interval '1 day'`) });
      const spec = JSON.stringify({ priority: 1, cpu: { mode: 'off' } });
      await db('policies').insert({
        type: 'policy',
        name: 'no-cpu',
        clusters: [],
        spec,
        created_by: actor,
        updated_by: actor,
      });
      if (!savedSettings) return;
      const value = JSON.stringify(savedSettings);
      await db('settings_versions').insert({ section: 'recommender', version: 1, value, actor, reason });
    });

  async function expectUpgraded(storage, earlier, expected) {
    const hub = await startTestHub(storage, { interval: 3600 });
    await hub.settled();
    expect(await strategies(hub)).to.deep.equal(expected);
    const { lastRun } = (await ok(hub.api.listClusters())).items[0];
    expect(lastRun.succeeded, 'it was tried at once, with no store to read').to.equal(false);
    expect((await ok(hub.api.getSummary())).fleet.monthlySavingsUSD).to.include({
      cpu: 0,
      memory: earlier.monthlySavingsUSD.memory,
    });

    hub.modules.rightsizing.openSource = () => sourceOf([withoutLimits]);
    await rerun(hub.api, 'east');
    const { strategyName, containers } = (await ok(hub.api.getWorkload({ path }))).recommendation;
    expect([strategyName, containers[0].recommended.limits?.memory]).to.deep.equal(['percentile', undefined]);
    return hub;
  }

  it('keeps `percentile` and its --interval, also when settings are saved without a strategy', async () => {
    const storage = await newStorage();
    const hub = await expectUpgraded(storage, await fill(storage), Array(3).fill('percentile'));
    expect(await ok(hub.api.getRecommenderSettings())).to.containSubset({ version: 0, value: { interval: '1h0m0s' } });
    const body = { value: formatRecommenderSettings(DEFAULT_RULES), reason };
    await ok(hub.api.putRecommenderSettings({ headers: ifMatch(0), body }));
    expect(await strategies(hub)).to.deep.equal(Array(3).fill('percentile'));
    await hub.stop();
  });

  it('keeps what its saved settings name, and `percentile` where they name none, through a restore', async () => {
    const [storage, file] = [await newStorage(), join(scratchFolder(), 'backup')];
    const saved = formatRecommenderSettings(DEFAULT_RULES);
    saved.profiles[0].strategy = 'adaptive';
    const earlier = await fill(storage, saved);
    await backUp(storage, file, console.warn);
    const target = await EMPTY[engine]();
    await restore({ path: file, name: file }, target, console.warn);
    await (await expectUpgraded(target, earlier, ['adaptive', 'percentile', 'percentile'])).stop();
  });

  it('is unlike a new hub, which has `adaptive`, and whose approvals outlast a restart', async () => {
    const storage = await newStorage();
    const source = sourceOf([SHOP[1]]);
    freezeUsage(source);
    const start = async () => {
      const hub = await startTestHub(storage);
      await hub.settled();
      hub.modules.rightsizing.openSource = () => source;
      return hub;
    };
    const first = await start();
    await ok(first.api.createCluster({ body: { name: 'east', environment: 'prod', reason } }));
    await first.settled();
    const { id: recommendationID } = (await ok(first.api.getWorkload({ path }))).recommendation;
    await ok(first.api.approveRecommendation({ path, body: { recommendationID, reason, overrideReadiness: true } }));
    await first.stop();

    const second = await start();
    await rerun(second.api, 'east');
    const { recommendation, approval } = await ok(second.api.getWorkload({ path }));
    expect(recommendation).to.include({ strategyName: 'adaptive' }).and.not.include({ id: recommendationID });
    expect(approval).to.include({ state: 'pending', recommendationID: recommendation.id });
    await second.stop();
  });
});
