import { expect } from 'chai';
import { openDatabase } from '../../db/database.ts';
import * as foundation from '../../db/migrations/001-foundation.ts';
import { DEFAULT_SETTINGS } from '../../domain/rightsizing/profiles.ts';
import { hashToken } from '../../services/access/tokens.ts';
import { sizeCluster } from '../../services/rightsizing/size-cluster.ts';
import { ok, rerun } from '../support/api.ts';
import { onEachEngine, startTestHub } from '../support/hub.ts';
import { reason, refOf, SHOP, sourceOf, statusOf } from './fixtures.ts';

const AGENT_TOKEN = 'ro-a-token-of-the-first-release';
const path = { id: 'east/shop/Deployment/cart' };

/** Leaves the database as the first release would, and returns its one recommendation. */
async function fillAtFirstMigration(storage) {
  const { db, close } = await openDatabase(storage, console.warn);
  await db.raw('drop schema public cascade');
  await db.raw('create schema public');
  const migrationSource = {
    getMigrations: async () => ['001-foundation'],
    getMigrationName: (name) => name,
    getMigration: async () => ({ up: foundation.up, down: () => undefined }),
  };
  await db.transaction((tx) => tx.migrate.latest({ migrationSource, disableTransactions: true }));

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
    hub.hub.datasources.open = () => sourceOf([SHOP[0]]);
    await rerun(api, 'east');
    expect(await names()).to.deep.equal(['storefront']);
    await hub.stop();
  });
});
