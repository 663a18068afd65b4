import type { AdminPolicy, PolicyVersion } from '../../../generated/models.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import type { Db, Transaction } from '../../database.ts';
import { readPage, type Page, type PageRequest } from '../../paging.ts';
import type { Query } from '../../sql.ts';
import { visiblePolicies } from './policies.ts';

export type VersionNote = Pick<PolicyVersion, 'operation' | 'revertedFrom' | 'reason'>;

interface Row {
  body: PolicyVersion;
}

function versionsOf(db: Db, scope: Scope, id: string): Query {
  return visiblePolicies(db, scope).where({ id }).join('policy_versions', 'policy_id', 'id').select('body');
}

export async function insertPolicyVersion(tx: Transaction, policy: AdminPolicy, note: VersionNote): Promise<void> {
  const { version, name, description, priority, clusters, spec } = policy;
  const body: PolicyVersion = {
    version,
    operation: note.operation,
    revertedFrom: note.revertedFrom,
    name,
    description,
    priority,
    clusters,
    spec,
    deleted: policy.deletedAt !== undefined,
    createdAt: policy.updatedAt,
    actor: policy.updatedBy,
    reason: note.reason,
  };
  await tx('policy_versions').insert({ policy_id: policy.id, version, body: JSON.stringify(body) });
}

export async function findPolicyVersion(
  db: Db,
  scope: Scope,
  policy: AdminPolicy,
  version: number,
): Promise<PolicyVersion | undefined> {
  // Also keeps a number that the column could not hold out of the query.
  if (version > policy.version) return undefined;
  const row = await versionsOf(db, scope, policy.id).where('policy_versions.version', version).first<Row | undefined>();
  return row?.body;
}

/** Newest first. */
export async function listPolicyVersions(
  db: Db,
  scope: Scope,
  id: string,
  page: PageRequest,
): Promise<Page<PolicyVersion>> {
  const order = [{ expression: 'policy_versions.version', direction: 'desc' }] as const;
  const rows = await readPage<Row>(versionsOf(db, scope, id), order, page);
  return { ...rows, items: rows.items.map(({ body }) => body) };
}
