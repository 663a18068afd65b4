import type { Actor, Team, TeamCounts } from '../../generated/models.ts';
import type { TeamDefinition } from '../../modules/identity/domain/teams.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { Problem } from '../../platform/domain/problem.ts';
import type { Db, Transaction } from '../database.ts';
import { whereSet, type Query } from '../sql.ts';
import {
  deleteVersioned,
  insertVersioned,
  updateVersioned,
  type Edit,
  type Revision,
  type VersionedRow,
} from '../versioned.ts';

/** A team without its counts, which are no setting and so have no place in the audit log. */
export type StoredTeam = Omit<Team, keyof TeamCounts>;

interface Row extends VersionedRow {
  id: string;
  display_name: string | null;
  description: string | null;
  namespaces: string[];
  namespace_labels: Record<string, string>;
  clusters: string[];
  owner_values: string[];
  created_by: string | null;
}

function liveTeams(db: Db, { teams }: Scope): Query {
  return whereSet(db('teams'), { id: teams === 'all' ? undefined : teams }).whereNull('deleted_at');
}

export async function listTeams(db: Db, scope: Scope, { id }: { id?: string } = {}): Promise<StoredTeam[]> {
  return ((await whereSet(liveTeams(db, scope), { id }).orderBy('id')) as Row[]).map(toTeam);
}

/** Deleted ones count. */
export async function hasEverHadTeams(db: Db): Promise<boolean> {
  return (await db('teams').first<unknown>('id')) !== undefined;
}

/** Undefined when the id is taken. */
export async function insertTeam(tx: Transaction, actor: Actor, team: TeamDefinition): Promise<StoredTeam | undefined> {
  const values = { ...toColumns(team), id: team.id, created_by: actor.name };
  const row = await insertVersioned<Row>(tx, { table: 'teams', key: 'id' }, actor, values);
  return row && toTeam(row);
}

export async function replaceTeam(
  tx: Transaction,
  scope: Scope,
  edit: Edit,
  team: TeamDefinition,
): Promise<Revision<StoredTeam>> {
  const { id } = team;
  return revised(id, await updateVersioned<Row>(liveTeams(tx, scope).where({ id }), edit, toColumns(team)));
}

export async function deleteTeam(tx: Transaction, scope: Scope, edit: Edit, id: string): Promise<Revision<StoredTeam>> {
  return revised(id, await deleteVersioned<Row>(liveTeams(tx, scope).where({ id }), edit));
}

export function teamNotFound(id: string): Problem {
  return new Problem(404, 'not_found', `There is no team ${id}. GET /v1/admin/teams lists the ids.`);
}

function revised(id: string, revision: Revision<Row> | undefined): Revision<StoredTeam> {
  if (!revision) throw teamNotFound(id);
  return { before: toTeam(revision.before), after: toTeam(revision.after) };
}

function toColumns(team: TeamDefinition): Record<string, unknown> {
  return {
    display_name: team.displayName ?? null,
    description: team.description ?? null,
    namespaces: team.namespaces,
    namespace_labels: JSON.stringify(team.namespaceLabels),
    clusters: team.clusters,
    owner_values: team.ownerValues,
  };
}

function toTeam(row: Row): StoredTeam {
  return {
    id: row.id,
    displayName: row.display_name ?? row.id,
    description: row.description ?? undefined,
    namespaces: row.namespaces,
    namespaceLabels: row.namespace_labels,
    clusters: row.clusters,
    ownerValues: row.owner_values,
    version: row.version,
    createdAt: row.created_at.toISOString(),
    createdBy: row.created_by ?? undefined,
    updatedAt: row.updated_at.toISOString(),
  };
}
