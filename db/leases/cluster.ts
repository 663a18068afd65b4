// What connecting a lab to a cluster needs beyond the lab itself.
import type { LabLease } from '../../modules/leases/domain/lab.ts';
import type { Db, Transaction } from '../database.ts';
import { TABLES, type Row } from './tables.ts';

export function listBoundNamespaces(db: Db, cluster: string): Promise<{ name: string; revision: number }[]> {
  return db('lease_namespaces').where({ cluster }).orderBy('name').select('name', 'revision');
}

/** One statement, so that the count includes exactly the leases that were there to be listed. */
export async function readLastEnded(
  db: Db,
  namespace: string,
  limit: number,
): Promise<{ leases: LabLease[]; count: number }> {
  const ended = db('device_leases').where({ namespace, removed: false }).whereNotNull('ended_at');
  const rows = await ended
    .clone()
    .orderBy('revision', 'desc')
    .limit(limit)
    .select<(Row & { count: string })[]>('*', db.raw('? as count', [ended.clone().count()]));
  return { leases: rows.map(TABLES.leases.fromRow), count: Number(rows[0]?.count ?? 0) };
}

/** Takes an ended lease off the lists, so that another can have its name. The ledger still counts it. */
export async function freeLeaseName(tx: Transaction, { uid }: LabLease): Promise<void> {
  await tx('device_leases').where({ uid }).update({ removed: true });
}

/** For each of the hashes that is in use anywhere, whose it is, as `namespace/kind/name`. */
export async function readTokenOwners(db: Db, hashes: string[]): Promise<Map<string, string>> {
  const owners = new Map<string, string>();
  for (const kind of hashes.length > 0 ? (['clients', 'exporters'] as const) : []) {
    const rows = await db(TABLES[kind].name)
      .whereIn('token_hash', hashes)
      .select<{ token_hash: string; namespace: string; name: string }[]>('token_hash', 'namespace', 'name');
    for (const { token_hash, namespace, name } of rows) owners.set(token_hash, `${namespace}/${kind}/${name}`);
  }
  return owners;
}
