// Workloads are handled in groups that are alike in all that decides their team, so there are about as many as
// namespaces. Deleted workloads take part, because their history belongs to a team too.
import type { Placement } from '../../modules/identity/domain/ownership.ts';
import type { Transaction } from '../database.ts';
import type { Query } from '../sql.ts';

export interface Group extends Placement {
  team: string;
}

/** With a cluster, its workloads that are new or have new labels. Without one, every workload. */
export interface Candidates {
  ownerLabel: string;
  cluster?: string;
}

export function listGroups(tx: Transaction, candidates: Candidates): Promise<Group[]> {
  return placements(tx, candidates).distinct();
}

/**
 * Gives the workloads of each group the team that it names, with their events and audit entries. Returns the clusters
 * in which estimated savings changed hands.
 */
export async function moveGroups(tx: Transaction, candidates: Candidates, groups: Group[]): Promise<string[]> {
  const { rows } = await tx.raw<{ rows: { id: string; cluster: string; has_savings: boolean }[] }>(
    `update workloads set team = target.team, needs_team = false
     from :placements as placed
     join jsonb_to_recordset(:groups::jsonb)
       as target (cluster text, namespace text, owner text, "namespaceLabels" jsonb, team text)
       using (cluster, namespace, owner, "namespaceLabels")
     where workloads.id = placed.id and workloads.team <> target.team
     returning workloads.id, workloads.cluster, workloads.savings_total is not null as has_savings`,
    { placements: placements(tx, candidates).select('id'), groups: JSON.stringify(groups) },
  );
  // In statements of their own, which also see an entry whose transaction the update had to wait for.
  for (const table of ['events', 'config_changes']) {
    await tx.raw(
      `update :table: as entry set team = workloads.team from workloads
       where workloads.id = entry.workload_id and workloads.id in (select json_array_elements_text(:ids::json))`,
      { table, ids: JSON.stringify(rows.map(({ id }) => id)) },
    );
  }
  return [...new Set(rows.filter(({ has_savings }) => has_savings).map(({ cluster }) => cluster))];
}

export async function markAssigned(tx: Transaction, candidates: Candidates): Promise<void> {
  await workloadsOf(tx, candidates).whereRaw('needs_team').update({ needs_team: false });
}

function workloadsOf(tx: Transaction, { cluster }: Candidates): Query {
  const workloads: Query = tx('workloads');
  return cluster === undefined ? workloads : workloads.where({ cluster }).whereRaw('needs_team');
}

function placements(tx: Transaction, candidates: Candidates): Query {
  return workloadsOf(tx, candidates).select(
    'cluster',
    'namespace',
    'team',
    tx.raw(`coalesce(labels ->> ?::text, '') as owner`, [candidates.ownerLabel]),
    tx.raw(`coalesce(namespace_labels, '{}') as "namespaceLabels"`),
  );
}
