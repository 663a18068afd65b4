import type { LabNamespace } from '../../modules/leases/domain/lab.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { Db, Transaction } from '../database.ts';
import { scoped } from '../sql.ts';
import { NAMESPACES, type Row } from './tables.ts';

export interface NamespacePulse {
  name: string;
  uid: string;
  revision: number;
  isDue: boolean;
}

/** Those in the scope, and those in which a Client has `username`. */
export async function listNamespaces(db: Db, scope: Scope, username?: string): Promise<LabNamespace[]> {
  const inScope = scoped(db, 'lease_namespaces', scope, { cluster: 'cluster', team: 'team' }).select('name');
  const query = db('lease_namespaces').whereIn('name', inScope).orderBy('name');
  if (username !== undefined) query.orWhereIn('name', db('lease_clients').where({ username }).select('namespace'));
  return ((await query) as Row[]).map(NAMESPACES.fromRow);
}

export function listPulses(db: Db): Promise<NamespacePulse[]> {
  const isDue = db.raw('coalesce(due_at <= clock_timestamp(), false) as "isDue"');
  return db('lease_namespaces').select<NamespacePulse[]>('name', 'uid', 'revision', isDue);
}

/** Its history stays for the ledger. */
export async function deleteNamespace(tx: Transaction, name: string): Promise<void> {
  await tx('device_leases').where({ namespace: name }).update({ removed: true, revision: 0 });
  await tx('lease_namespaces').where({ name }).delete();
}
