import type {
  ClusterPolicyInventory,
  PolicyInventoryItem,
  RightsizingPolicySpec,
  WorkloadStatusBatch,
} from '../../generated/models.ts';
import { CONNECTED_FOR } from '../../modules/fleet/domain/readiness/activity-checks.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { Db, Transaction } from '../database.ts';
import { fromNow, optionalTime, whereSet, type Query } from '../sql.ts';
import { HEARTBEAT_RESOLUTION, liveClusters } from './clusters.ts';

/** All null for a cluster whose agent has never called. */
export interface AgentRow {
  last_config_pull_at: Date | null;
  connected: boolean | null;
  version: string | null;
  applied_config_version: string | null;
  followed_epoch: string | null;
  confirmed_epoch: string | null;
  /** Until the agent has answered it. */
  recheck_requested_at: Date | null;
}

/** What takes part in resolving policies in a cluster, and is not the hub's own. */
export interface PolicyReport {
  inventory: ClusterPolicyInventory;
  defaults?: RightsizingPolicySpec;
  readOnly: boolean;
}

interface PolicyReportRow {
  name: string;
  inventory: PolicyInventoryItem[] | null;
  inventory_reported_at: Date | null;
  inventory_config_version: string | null;
  cluster_defaults: RightsizingPolicySpec | null;
  read_only: boolean | null;
}

function agentsOf(db: Db, scope: Scope, clusters: readonly string[] | undefined): Query {
  return whereSet(liveClusters(db, scope), { name: clusters })
    .leftJoin('agents', 'agents.cluster', 'clusters.name')
    .orderBy('name');
}

export async function readAgents(db: Db, scope: Scope, clusters: readonly string[]): Promise<Map<string, AgentRow>> {
  const rows = await agentsOf(db, scope, clusters).select<(AgentRow & { name: string })[]>(
    'name',
    'agents.version',
    'last_config_pull_at',
    'applied_config_version',
    'followed_epoch',
    'confirmed_epoch',
    'recheck_requested_at',
    db.raw('last_config_pull_at > ? as connected', [fromNow(db, -CONNECTED_FOR)]),
  );
  return new Map(rows.map((row) => [row.name, row]));
}

/** One for each cluster, by name. */
export async function listPolicyReports(db: Db, scope: Scope, clusters?: readonly string[]): Promise<PolicyReport[]> {
  const rows = await agentsOf(db, scope, clusters).select<PolicyReportRow[]>(
    'name',
    'inventory',
    'inventory_reported_at',
    'inventory_config_version',
    'cluster_defaults',
    'read_only',
  );
  return rows.map((row): PolicyReport => ({
    inventory: {
      cluster: row.name,
      reportedAt: optionalTime(row.inventory_reported_at),
      configVersion: row.inventory_config_version ?? undefined,
      items: row.inventory ?? [],
    },
    defaults: row.cluster_defaults ?? undefined,
    readOnly: row.read_only ?? false,
  }));
}

export async function recordConfigPull(db: Db, cluster: string): Promise<void> {
  await db('agents')
    .insert({ cluster, last_config_pull_at: db.fn.now() })
    .onConflict('cluster')
    .merge()
    .whereRaw(`coalesce(agents.last_config_pull_at, '-infinity') < ?`, [fromNow(db, -HEARTBEAT_RESOLUTION)]);
}

export async function requestAgentRecheck(tx: Transaction, cluster: string, at: Date): Promise<void> {
  await tx('agents')
    .insert({ cluster, recheck_requested_at: at, recheck_delivered: false })
    .onConflict('cluster')
    .merge();
}

/** The agent's next checks answer that request. Their own time cannot tell, since it is from another clock. */
export async function recordRecheckDelivery(db: Db, cluster: string, requestedAt: Date): Promise<void> {
  await db('agents')
    .where({ cluster, recheck_requested_at: requestedAt, recheck_delivered: false })
    .update({ recheck_delivered: true });
}

/** What the batch leaves out stays as it is: knex skips undefined. */
export async function recordAgentReport(tx: Transaction, cluster: string, batch: WorkloadStatusBatch): Promise<void> {
  // Assigning a column to itself keeps a large value where it is, and most of these arrive unchanged every time.
  const document = (column: string, value: object | undefined): unknown =>
    value &&
    tx.raw('case when :column: = :json::jsonb then :column: else :json::jsonb end', {
      column,
      json: JSON.stringify(value),
    });

  await tx('agents').insert({ cluster }).onConflict('cluster').ignore();
  await tx('agents')
    .where({ cluster })
    .update({
      last_report_at: tx.fn.now(),
      version: batch.agentVersion,
      applied_config_version: batch.configVersion,
      followed_epoch: batch.epoch,
      read_only: batch.readOnly,
      checks: document('checks', batch.checks),
      recheck_requested_at: batch.checks && tx.raw('case when not recheck_delivered then recheck_requested_at end'),
      capabilities: document('capabilities', batch.capabilities),
      components: document('components', batch.components),
      capacity: document('capacity', batch.capacity),
      capacity_reported_at: batch.capacity && tx.fn.now(),
      cluster_defaults: document('cluster_defaults', batch.clusterDefaults) ?? (batch.policyInventory && null),
      ...(batch.policyInventory && {
        inventory: document('inventory', batch.policyInventory),
        inventory_reported_at: tx.fn.now(),
        inventory_config_version: batch.configVersion ?? null,
      }),
    });
}

export async function hasReportedWithin(db: Db, cluster: string, seconds: number): Promise<boolean> {
  const agent = db('agents').where({ cluster }).where('last_report_at', '>', fromNow(db, -seconds));
  return (await agent.first<unknown>('cluster')) !== undefined;
}

export async function forgetAgent(tx: Transaction, cluster: string): Promise<void> {
  await tx('agents').where({ cluster }).delete();
  await tx('full_report_batches').where({ cluster }).delete();
}
