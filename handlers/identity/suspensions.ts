import { listSuspended } from '../../db/identity/suspensions.ts';
import { reinstate } from '../../modules/identity/hub/suspensions.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';

export async function listSuspendedCredentials(
  _: Request<'listSuspendedCredentials'>,
  { db }: Hub,
): Promise<Reply<'listSuspendedCredentials'>> {
  return { status: 200, body: { items: await listSuspended(db) } };
}

export async function reinstateCredentials(
  { caller, body }: Request<'reinstateCredentials'>,
  { db }: Hub,
): Promise<Reply<'reinstateCredentials'>> {
  return { status: 200, body: { items: await reinstate(db, caller, body) } };
}
