// A backup does not know what was revoked after it, so nothing in it opens the hub until an admin has said so.
import type { Transaction } from '../../../db/database.ts';
import { liftSuspensions, suspendAll } from '../../../db/identity/suspensions.ts';
import type { Reinstatement, SuspendedCredential } from '../../../generated/models.ts';
import { SYSTEM, type Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { audited, recordChange } from './audited.ts';
import type { Change, IdentityHub } from './context.ts';

/** Returns how many. */
export async function suspendCredentials(
  hub: Pick<IdentityHub, 'extensions'>,
  tx: Transaction,
  epoch: string,
): Promise<number> {
  const suspended = await suspendAll(tx);
  await recordChange(hub, tx, {
    action: 'CredentialsSuspended',
    actor: SYSTEM.actor,
    target: { type: 'database', id: epoch },
    reason: 'They may have been revoked after the backup.',
    after: { suspended },
  });
  return suspended;
}

export function reinstate(hub: IdentityHub, caller: Caller, input: Reinstatement): Promise<SuspendedCredential[]> {
  const { ids, all = false, reason } = input;
  if (all === (ids !== undefined)) throw new Problem(400, 'invalid_ids', 'Give either ids, or all as true.');
  return audited(hub, { caller, reason }, async (tx) => {
    const reinstated = await liftSuspensions(tx, ids);
    const missing = ids?.find((id) => !reinstated.some((credential) => credential.id === id));
    if (missing !== undefined) {
      const message = `${missing} is not suspended. GET /v1/admin/suspended-credentials lists those that are.`;
      throw new Problem(409, 'not_suspended', message);
    }
    return { result: reinstated, changes: reinstated.map(reinstatementOf) };
  });
}

export function reinstatementOf({ kind, name, description, suspendedAt }: SuspendedCredential): Change {
  const target = { type: kind, id: name, name: description ?? name.split('/')[1] };
  return { action: 'CredentialReinstated', target, before: { suspendedAt }, after: {} };
}
