import { describeCaller } from '../../modules/identity/hub/admission.ts';
import type { IdentityHub } from '../../modules/identity/hub/context.ts';
import * as passwords from '../../modules/identity/hub/password-sign-in.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export function getMe({ caller }: Request<'getMe'>): Reply<'getMe'> {
  return { status: 200, body: describeCaller(caller) };
}

export async function changeOwnPassword(
  { caller, address, body }: Request<'changeOwnPassword'>,
  hub: IdentityHub,
): Promise<Reply<'changeOwnPassword'>> {
  await passwords.changeOwnPassword(hub, { caller, address }, body);
  return { status: 204 };
}
