import type { Actor, ClusterPolicySource, ClusterUpdate, Environment, MetricsBinding } from '../../generated/models.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { Problem } from '../../platform/domain/problem.ts';
import type { Db, Transaction } from '../database.ts';
import { fromNow, scoped, type Query } from '../sql.ts';
import {
  deleteVersioned,
  insertVersioned,
  updateVersioned,
  type Edit,
  type Revision,
  type VersionedRow,
} from '../versioned.ts';

/** Seconds. Noting every call of an agent would be a write for each. */
export const HEARTBEAT_RESOLUTION = 15;

export type ClusterSettings = Pick<ClusterUpdate, 'provider' | 'region'> &
  Required<Pick<ClusterUpdate, 'description' | 'environment' | 'owner' | 'policySource' | 'metrics'>>;

export interface ClusterRow extends VersionedRow {
  name: string;
  description: string;
  environment: Environment;
  owner: string;
  policy_source: ClusterPolicySource;
  provider: string | null;
  region: string | null;
  metrics: MetricsBinding;
  sample: boolean;
  last_heartbeat_at: Date | null;
}

/** Clusters belong to no team: everyone may know their names. */
export function liveClusters(db: Db, scope: Scope): Query {
  return scoped(db, 'clusters', scope, { cluster: 'name' }).whereNull('clusters.deleted_at');
}

export async function listClusters(db: Db, scope: Scope): Promise<ClusterRow[]> {
  return (await liveClusters(db, scope).orderBy('name')) as ClusterRow[];
}

export async function listClusterNames(db: Db, scope: Scope): Promise<string[]> {
  return (await liveClusters(db, scope).pluck('name')) as string[];
}

export function findCluster(db: Db, scope: Scope, name: string): Promise<ClusterRow | undefined> {
  return liveClusters(db, scope).where({ name }).first<ClusterRow | undefined>();
}

export async function getCluster(db: Db, scope: Scope, name: string): Promise<ClusterRow> {
  return found(name, await findCluster(db, scope, name));
}

/** Keeps the cluster from being changed or deleted until the transaction ends. */
export function holdCluster(tx: Transaction, scope: Scope, name: string): Promise<ClusterRow | undefined> {
  return liveClusters(tx, scope).where({ name }).forShare().first<ClusterRow | undefined>();
}

/** Deleted ones count, so that a cluster that someone removed is not discovered again. */
export async function hasEverHadClusters(db: Db): Promise<boolean> {
  return (await db('clusters').first<unknown>('name')) !== undefined;
}

/** Undefined when the name is taken. */
export function insertCluster(
  tx: Transaction,
  actor: Actor,
  cluster: ClusterSettings & { name: string; sample: boolean },
): Promise<ClusterRow | undefined> {
  const { name, sample, provider = null, region = null } = cluster;
  const values = { ...toColumns(cluster), name, sample, provider, region, last_heartbeat_at: null };
  return insertVersioned(tx, { table: 'clusters', key: 'name' }, actor, values);
}

export async function updateCluster(
  tx: Transaction,
  scope: Scope,
  edit: Edit & { name: string },
  changes: Partial<ClusterSettings>,
): Promise<Revision<ClusterRow>> {
  const { name } = edit;
  return found(
    name,
    await updateVersioned<ClusterRow>(liveClusters(tx, scope).where({ name }), edit, toColumns(changes)),
  );
}

export async function deleteCluster(
  tx: Transaction,
  scope: Scope,
  edit: Edit & { name: string },
): Promise<Revision<ClusterRow>> {
  const { name } = edit;
  return found(name, await deleteVersioned<ClusterRow>(liveClusters(tx, scope).where({ name }), edit));
}

export async function recordHeartbeat(db: Db, scope: Scope): Promise<void> {
  await liveClusters(db, scope)
    .whereRaw(`coalesce(last_heartbeat_at, '-infinity') < ?`, [fromNow(db, -HEARTBEAT_RESOLUTION)])
    .update({ last_heartbeat_at: db.fn.now() });
}

function found<T>(name: string, cluster: T | undefined): T {
  if (cluster !== undefined) return cluster;
  throw clusterNotFound(name);
}

export function clusterNotFound(name: string): Problem {
  return new Problem(
    404,
    'cluster_not_found',
    `No cluster is registered as ${name}. GET /v1/clusters lists those that are.`,
  );
}

/** knex leaves out what is undefined. */
function toColumns(settings: Partial<ClusterSettings>): Record<string, unknown> {
  const { description, environment, owner, policySource, provider, region, metrics } = settings;
  return {
    description,
    environment,
    owner,
    policy_source: policySource,
    provider,
    region,
    metrics: metrics && JSON.stringify(metrics),
  };
}
