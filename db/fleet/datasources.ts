// Datasources belong to the whole fleet, so only the list of their clusters depends on a scope.
import type { Actor } from '../../generated/models.ts';
import { LOCAL_DATASOURCE } from '../../modules/fleet/domain/binding.ts';
import type { DatasourceSettings } from '../../modules/fleet/domain/datasource.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { Problem } from '../../platform/domain/problem.ts';
import { DAY } from '../../platform/domain/time.ts';
import { isUniqueViolation, type Db, type Transaction } from '../database.ts';
import type { Expiry } from '../retention.ts';
import { written, type Query } from '../sql.ts';
import { updateVersioned, type Edit, type Revision, type VersionedRow } from '../versioned.ts';
import { liveClusters } from './clusters.ts';

export interface DatasourceContent {
  name: string;
  settings: DatasourceSettings;
  sealed_secrets: string | null;
}

export interface DatasourceRow extends VersionedRow, DatasourceContent {
  id: string;
  created_by: Actor;
}

export const DELETED_DATASOURCES: Expiry = { table: 'datasources', column: 'deleted_at', keepFor: 365 * DAY };

function live(db: Db): Query {
  return db('datasources').whereNull('deleted_at');
}

export function listDatasources(db: Db): Promise<DatasourceRow[]> {
  return live(db).orderByRaw('id <> ?, name', [LOCAL_DATASOURCE]).select<DatasourceRow[]>('*');
}

export function findDatasource(db: Db, key: { id: string } | { name: string }): Promise<DatasourceRow | undefined> {
  return live(db).where(key).first<DatasourceRow | undefined>();
}

export async function getDatasource(db: Db, id: string): Promise<DatasourceRow> {
  return found(await findDatasource(db, { id }));
}

/** Keeps others from changing it, and from binding a cluster to it, until the transaction ends. */
export async function lockDatasource(tx: Transaction, id: string): Promise<DatasourceRow> {
  return found(await live(tx).where({ id }).forNoKeyUpdate().first<DatasourceRow | undefined>());
}

/** Keeps it from being deleted until the transaction ends. False when there is none. */
export async function holdDatasource(tx: Transaction, id: string): Promise<boolean> {
  return (await live(tx).where({ id }).forShare().first<unknown>('id')) !== undefined;
}

export async function listBoundClusters(db: Db, scope: Scope, id: string): Promise<string[]> {
  const bound = liveClusters(db, scope).whereRaw(`metrics->>'datasourceId' = ?`, [id]);
  return (await bound.orderBy('name').pluck('name')) as string[];
}

export function insertDatasource(
  tx: Transaction,
  actor: Actor,
  id: string,
  content: DatasourceContent,
): Promise<DatasourceRow> {
  const by = JSON.stringify(actor);
  const insert = tx('datasources').insert({ id, ...toColumns(content), created_by: by, updated_by: by });
  return withFreeName(content, written<DatasourceRow>(insert));
}

export async function replaceDatasource(
  tx: Transaction,
  id: string,
  edit: Edit,
  content: DatasourceContent,
): Promise<Revision<DatasourceRow>> {
  return found(
    await withFreeName(content, updateVersioned<DatasourceRow>(live(tx).where({ id }), edit, toColumns(content))),
  );
}

/** The row stays, and its secrets do not. */
export async function deleteDatasource(tx: Transaction, id: string, edit: Edit): Promise<Revision<DatasourceRow>> {
  const changes = { deleted_at: tx.fn.now(), sealed_secrets: null };
  return found(await updateVersioned<DatasourceRow>(live(tx).where({ id }), edit, changes));
}

function toColumns({ name, settings, sealed_secrets }: DatasourceContent): Record<string, unknown> {
  return { name, settings: JSON.stringify(settings), sealed_secrets };
}

async function withFreeName<T>({ name }: DatasourceContent, write: Promise<T>): Promise<T> {
  try {
    return await write;
  } catch (error) {
    throw isUniqueViolation(error)
      ? new Problem(409, 'already_exists', `A datasource is already named ${name}.`)
      : error;
  }
}

function found<T>(datasource: T | undefined): T {
  if (datasource !== undefined) return datasource;
  throw new Problem(404, 'not_found', 'No datasource has that id. GET /v1/admin/datasources lists them.');
}
