import { bodyOf, connectToHub, HubError } from '../../../../platform/adapters/hub/client.ts';
import { findLogin, forgetLogin } from '../../../../platform/adapters/hub/logins.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { addressOf } from '../../../../platform/cli/connection.ts';
import type { HubFlags } from '../../../../platform/cli/options.ts';
import { remark } from '../../../../platform/cli/output.ts';

export async function logout(flags: HubFlags): Promise<void> {
  const address = flags.url || findLogin() ? addressOf(flags) : undefined;
  const login = address && findLogin(address.url);
  if (!login) {
    remark(`Not logged in${address ? ` to ${address.url}` : ''}.`);
    return;
  }

  // First, so that a hub that is gone does not keep its secret on this machine.
  forgetLogin(login.url);
  if (login.session) {
    const hub = connectToHub({ url: new URL(login.url), ca: address.ca, session: login.session });
    await bodyOf(hub.POST('/v1/auth/logout')).catch((error: unknown) => {
      if (!(error instanceof HubError)) throw error;
      throw new SetupError(`The login is forgotten here, but its session lasts until it expires. ${error.message}`);
    });
  }
  remark(`Logged out of ${login.url}.${login.session ? '' : ' The token stays valid until it is revoked.'}`);
  const next = findLogin();
  if (next && !flags.url) remark(`Commands now go to ${next.url}.`);
}
