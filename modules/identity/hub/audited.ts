import type { Transaction } from '../../../db/database.ts';
import { insertConfigChange, type NewConfigChange } from '../../../db/identity/config-changes.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { changesNothing } from '../domain/audit.ts';
import type { Change, IdentityHub } from './context.ts';

export interface Outcome<T> {
  result: T;
  /** Empty when nothing changed. */
  changes: Change[];
}

/** Every change to configuration goes through here: the change and its audit entry commit together. */
export function audited<T>(
  hub: IdentityHub,
  { caller, reason }: { caller: Caller; reason: string },
  work: (tx: Transaction) => Promise<Outcome<T>>,
): Promise<T> {
  return hub.db.transaction(async (tx) => {
    const { result, changes } = await work(tx);
    for (const change of changes) await recordChange(hub, tx, { ...change, actor: caller.actor, reason });
    return result;
  });
}

/** The audit entry, and the notifications that it causes. A save that changed nothing leaves neither. */
export async function recordChange(
  { extensions }: Pick<IdentityHub, 'extensions'>,
  tx: Transaction,
  change: NewConfigChange,
): Promise<void> {
  if (changesNothing(change)) return;
  await extensions.run('onAudit', tx, { ...change, id: await insertConfigChange(tx, change) });
}
