import { HubPolicyType, type Actor, type AdminPolicy, type RightsizingPolicySpec } from '../../../generated/models.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { isUniqueViolation, type Db, type Transaction } from '../../database.ts';
import { optionalTime, scoped, whereSet, type Query } from '../../sql.ts';
import {
  deleteVersioned,
  insertVersioned,
  updateVersioned,
  type Edit,
  type VersionedRow,
  type Revision,
} from '../../versioned.ts';

/** The part of a policy that people decide. */
export type PolicyContent = Pick<AdminPolicy, 'type' | 'name' | 'description' | 'clusters' | 'workloadId' | 'spec'>;

export interface PolicyFilter {
  /** Policies that are sent to any of these. */
  clusters?: readonly string[];
  type?: HubPolicyType[];
  workloadId?: string;
  includeDeleted?: boolean;
}

interface Row extends VersionedRow {
  id: string;
  type: HubPolicyType;
  name: string;
  description: string | null;
  clusters: string[];
  workload_id: string | null;
  spec: RightsizingPolicySpec;
  created_by: Actor;
}

/** An override belongs to its workload's team. Other policies belong to none. */
export function visiblePolicies(db: Db, scope: Scope): Query {
  const query: Query = db('policies');
  if (scope.clusters !== 'all') whereSentTo(query, scope.clusters);
  if (scope.teams !== 'all') {
    const own = scoped(db, 'workloads', scope, { cluster: 'cluster', team: 'team' }).select('id');
    query.whereRaw('(workload_id is null or workload_id in ?)', [own]);
  }
  return query;
}

/** From the lowest layer to the highest, and within one by falling priority. */
export async function listPolicies(db: Db, scope: Scope, filter: PolicyFilter): Promise<AdminPolicy[]> {
  const query = whereSet(visiblePolicies(db, scope), { type: filter.type, workload_id: filter.workloadId });
  if (filter.clusters) whereSentTo(query, filter.clusters);
  if (!filter.includeDeleted) query.whereNull('deleted_at');
  query.orderByRaw(`array_position(?::text[], type), spec -> 'priority' desc, name, clusters, id`, [
    [...HubPolicyType],
  ]);
  return ((await query) as Row[]).map(toAdminPolicy);
}

export async function findOverride(db: Db, scope: Scope, workloadId: string): Promise<AdminPolicy | undefined> {
  return (await listPolicies(db, scope, { workloadId }))[0];
}

/** Deleted ones too. */
export async function getPolicy(db: Db, scope: Scope, id: string): Promise<AdminPolicy> {
  return toAdminPolicy(found(id, await visiblePolicies(db, scope).where({ id }).first<Row | undefined>()));
}

/** Also keeps it from being changed until the transaction ends. */
export async function holdPolicy(tx: Transaction, scope: Scope, id: string): Promise<AdminPolicy> {
  const row = await visiblePolicies(tx, scope).where({ id }).forNoKeyUpdate().first<Row | undefined>();
  return toAdminPolicy(found(id, row));
}

/** Undefined when the workload has an override already. A deleted override comes back with its id and its history. */
export async function insertPolicy(
  tx: Transaction,
  actor: Actor,
  content: PolicyContent,
): Promise<AdminPolicy | undefined> {
  const values = { ...toColumns(content), created_by: JSON.stringify(actor) };
  const insert = insertVersioned<Row>(tx, { table: 'policies', key: 'workload_id' }, actor, values);
  const row = await refusingDuplicate(content, insert);
  return row && toAdminPolicy(row);
}

/** Brings a deleted policy back. */
export async function replacePolicy(
  tx: Transaction,
  scope: Scope,
  edit: Edit & { id: string },
  content: PolicyContent,
): Promise<Revision<AdminPolicy>> {
  const query = visiblePolicies(tx, scope).where({ id: edit.id });
  const update = updateVersioned<Row>(query, edit, { ...toColumns(content), deleted_at: null });
  return toRevision(found(edit.id, await refusingDuplicate(content, update)));
}

export async function deletePolicy(
  tx: Transaction,
  scope: Scope,
  edit: Edit & { id: string },
): Promise<Revision<AdminPolicy>> {
  const query = visiblePolicies(tx, scope).where({ id: edit.id });
  return toRevision(found(edit.id, await deleteVersioned<Row>(query, edit)));
}

export function duplicateOf({ type, name, clusters }: PolicyContent): Problem {
  const what = type === 'cluster-default' ? `The cluster ${clusters.join()} has` : 'There is';
  return new Problem(409, 'already_exists', `${what} a policy named ${name} already. Change that one instead.`);
}

function whereSentTo(query: Query, clusters: readonly string[]): void {
  query.whereRaw(`(clusters = '{}' or clusters && ?::text[])`, [[...clusters]]);
}

function refusingDuplicate<T>(content: PolicyContent, write: Promise<T>): Promise<T> {
  return write.catch((error: unknown) => {
    throw isUniqueViolation(error) ? duplicateOf(content) : error;
  });
}

function found<T>(id: string, policy: T | undefined): T {
  if (policy !== undefined) return policy;
  throw new Problem(404, 'not_found', `There is no policy ${id}. GET /v1/admin/policies lists them.`);
}

function toColumns({ type, name, description, clusters, workloadId, spec }: PolicyContent): Record<string, unknown> {
  return {
    type,
    name,
    description: description ?? null,
    clusters,
    workload_id: workloadId,
    spec: JSON.stringify(spec),
  };
}

function toRevision({ before, after }: Revision<Row>): Revision<AdminPolicy> {
  return { before: toAdminPolicy(before), after: toAdminPolicy(after) };
}

function toAdminPolicy(row: Row): AdminPolicy {
  return {
    id: row.id,
    type: row.type,
    name: row.name,
    description: row.description ?? undefined,
    priority: row.spec.priority ?? 0,
    clusters: row.clusters,
    workloadId: row.workload_id ?? undefined,
    spec: row.spec,
    version: row.version,
    createdAt: row.created_at.toISOString(),
    createdBy: row.created_by,
    updatedAt: row.updated_at.toISOString(),
    updatedBy: row.updated_by,
    deletedAt: optionalTime(row.deleted_at),
  };
}
