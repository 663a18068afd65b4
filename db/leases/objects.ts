// Exporters, clients and policies, for callers who may see the namespace.
import type { Kind, Objects } from '../../modules/leases/domain/objects.ts';
import type { LabelSelector } from '../../platform/domain/kubernetes/objects.ts';
import type { Db } from '../database.ts';
import { readPage, type Page, type PageRequest } from '../paging.ts';
import { whereSelected } from '../sql.ts';
import { TABLES, type Row, type Table } from './tables.ts';

const OBJECT_TABLES: { [K in Kind]: Table<Objects[K]> } = TABLES;

export interface TokenOwner {
  kind: 'clients' | 'exporters';
  namespace: string;
  name: string;
  uid: string;
  hasExpired: boolean;
  isSuspended: boolean;
}

export async function listObjects<K extends Kind>(
  db: Db,
  { kind, namespace, labels }: { kind: K; namespace: string; labels?: LabelSelector },
  page: PageRequest,
): Promise<Page<Objects[K]>> {
  const table = OBJECT_TABLES[kind];
  const query = whereSelected(db(table.name).where({ namespace }).select('*'), 'labels', labels);
  const rows = await readPage<Row>(query, [{ expression: `${table.name}.name`, direction: 'asc' }], page);
  return { ...rows, items: rows.items.map(table.fromRow) };
}

export async function findTokenOwner(db: Db, sha256: string): Promise<TokenOwner | undefined> {
  const ownerIn = (kind: TokenOwner['kind']): string =>
    `select '${kind}' as kind, namespace, name, uid, coalesce(token_expires_at <= now(), false) as "hasExpired",
       (suspended_at is not null and suspended_token_hash = token_hash) as "isSuspended"
     from ${TABLES[kind].name} where token_hash = ?`;
  const sql = `${ownerIn('clients')} union all ${ownerIn('exporters')}`;
  return (await db.raw<{ rows: TokenOwner[] }>(sql, [sha256, sha256])).rows[0];
}
