import type { Transaction } from '../database.ts';

/** Those of `ids` that exist. They cannot be deleted until the transaction ends. Call it before locking a user. */
export function holdTeams(tx: Transaction, ids: readonly string[]): Promise<string[]> {
  return tx('teams').whereIn('id', ids).whereNull('deleted_at').orderBy('id').forShare().pluck<string[]>('id');
}
