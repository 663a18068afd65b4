// The world has moved on since the backup, and nobody may take this database for the one that it came from.
import type { Transaction } from '../../../db/database.ts';
import { settleEpoch } from '../../../db/fleet/epoch.ts';
import { endAllSessions } from '../../../db/identity/sessions.ts';
import { recordChange } from '../../../modules/identity/hub/audited.ts';
import { suspendCredentials } from '../../../modules/identity/hub/suspensions.ts';
import { SYSTEM } from '../../../platform/domain/caller.ts';
import { MODULES, OFFLINE_AUDIT } from '../assembly.ts';

export interface RestoreOptions {
  /** Nothing was revoked or changed after the backup, so its credentials keep working. */
  plannedMove?: boolean;
}

/** Acts once for each epoch. Returns how many credentials it has suspended. */
export async function enterNewEpoch(
  tx: Transaction,
  { reason, plannedMove }: RestoreOptions & { reason: string },
): Promise<number> {
  const epoch = await settleEpoch(tx);
  if (epoch === undefined) return 0;
  for (const module of MODULES.values()) await module.onRestore?.(tx);
  await endAllSessions(tx);
  const target = { type: 'database', id: epoch } as const;
  await recordChange(OFFLINE_AUDIT, tx, { action: 'DatabaseRestored', actor: SYSTEM.actor, target, reason });
  return plannedMove ? 0 : suspendCredentials(OFFLINE_AUDIT, tx, epoch);
}
