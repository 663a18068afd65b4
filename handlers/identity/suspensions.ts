import { listSuspended } from '../../db/identity/suspensions.ts';
import type { IdentityHub } from '../../modules/identity/hub/context.ts';
import { reinstate } from '../../modules/identity/hub/suspensions.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listSuspendedCredentials(
  _: Request<'listSuspendedCredentials'>,
  { db }: IdentityHub,
): Promise<Reply<'listSuspendedCredentials'>> {
  return { status: 200, body: { items: await listSuspended(db) } };
}

export async function reinstateCredentials(
  { caller, body }: Request<'reinstateCredentials'>,
  hub: IdentityHub,
): Promise<Reply<'reinstateCredentials'>> {
  return { status: 200, body: { items: await reinstate(hub, caller, body) } };
}
