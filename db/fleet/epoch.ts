import type { Db, Transaction } from '../database.ts';

export async function currentEpoch(db: Db): Promise<string> {
  const { id } = await db('epoch').first<{ id: string }>('id');
  return id;
}

/** It names the epoch, so that it says nothing about a later one. */
export async function recordEpochConfirmation(tx: Transaction, cluster: string, epoch: string): Promise<void> {
  await tx('agents').insert({ cluster, confirmed_epoch: epoch }).onConflict('cluster').merge();
}

export async function beginEpoch(tx: Transaction): Promise<void> {
  await tx.raw('update epoch set id = default');
}

/** Returns the epoch if it is a new one. Of replicas that start together, one is told. */
export async function settleEpoch(tx: Transaction): Promise<string | undefined> {
  const [row] = await tx('epoch')
    .whereRaw('settled_id is distinct from id')
    .update({ settled_id: tx.ref('id') })
    .returning<{ id: string }[]>('id');
  return row?.id;
}
