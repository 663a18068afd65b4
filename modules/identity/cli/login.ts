import type { Me } from '../../../generated/models.ts';
import { bodyOf, connectToHub, HubError, type HubClient, type Session } from '../../../platform/adapters/hub/client.ts';
import { findLogin, forgetLogin, saveLogin } from '../../../platform/adapters/hub/logins.ts';
import { isLoopback } from '../../../platform/adapters/outbound/hosts.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { addressOf, type Address } from '../../../platform/cli/connection.ts';
import type { HubFlags } from '../../../platform/cli/options.ts';
import { remark } from '../../../platform/cli/output.ts';
import { withPrompt, type Prompt } from '../../../platform/cli/prompt.ts';
import { SESSION_COOKIE } from '../../../platform/domain/caller.ts';
import { SetupError } from '../../../platform/domain/problem.ts';

export interface LoginFlags extends HubFlags {
  user?: string;
  withToken?: boolean;
}

export async function login(flags: LoginFlags): Promise<void> {
  const address = addressOf(flags);
  const { protocol, hostname } = new URL(address.url);
  if (protocol === 'http:' && !isLoopback(hostname))
    remark('Warning: over plain HTTP, others can read what you enter.');

  const who = await withPrompt(async (prompt) => {
    const user = flags.withToken ? '' : (flags.user ?? (await askForUser(prompt)));
    return user ? withPassword(address, user, prompt) : withToken(address, prompt);
  });
  remark(`Logged in to ${address.url} ${who}.`);
  if (process.env.ALLOT_TOKEN) remark('ALLOT_TOKEN is set, and wins over this login until you unset it.');
}

async function askForUser(prompt: Prompt): Promise<string> {
  const user = prompt.isInteractive ? await prompt.ask('User name (empty for a token): ') : undefined;
  if (user === undefined) throw new UsageError('Give --user NAME for a password, or --with-token for a token.');
  return user.trim();
}

async function askForSecret(prompt: Prompt, name: string): Promise<string> {
  const secret = await prompt.ask(`${name}: `, { secret: true });
  if (secret) return secret;
  throw new UsageError(`No ${name.toLowerCase()} was given${prompt.isInteractive ? '' : ' on standard input'}.`);
}

async function withToken(address: Address, prompt: Prompt): Promise<string> {
  const token = (await askForSecret(prompt, 'Token')).trim();
  const me = await bodyOf(connectToHub({ ...address, url: new URL(address.url), token }).GET('/v1/me'));
  saveLogin({ ...address, token });
  return `with token ${me.tokenId ?? ''} (${me.role})`;
}

async function withPassword(address: Address, username: string, prompt: Prompt): Promise<string> {
  const password = await askForSecret(prompt, 'Password');
  const target = { ...address, url: new URL(address.url) };
  const { me, session } = await signIn(connectToHub(target), username, password);
  if (me.user?.mustChangePassword) {
    const hub = connectToHub({ ...target, session });
    await changePassword(hub, password, prompt).catch(async (error: unknown) => {
      // The session is of no use without the change, and why that failed matters more than whether this does.
      await hub.POST('/v1/auth/logout').catch(() => undefined);
      throw error;
    });
  }
  saveLogin({ ...address, session });
  return `as ${username} (${describeRoles(me)})`;
}

async function signIn(hub: HubClient, username: string, password: string): Promise<{ me: Me; session: Session }> {
  const call = hub.POST('/v1/auth/login', { body: { username, password } });
  const me = await bodyOf(call).catch((error: unknown) => {
    throw error instanceof HubError && error.status === 401 && error.detail ? new SetupError(error.detail) : error;
  });
  const cookies = (await call).response.headers.getSetCookie();
  const cookie = cookies.find((one) => one.startsWith(`${SESSION_COOKIE}=`))?.split(';')[0];
  if (!cookie || !me.csrfToken) throw new SetupError('No session came back. Check that no proxy drops Set-Cookie.');
  return { me, session: { cookie, csrfToken: me.csrfToken } };
}

async function changePassword(hub: HubClient, currentPassword: string, prompt: Prompt): Promise<void> {
  remark(`This password must be changed now${prompt.isInteractive ? '' : ', to the second line of standard input'}.`);
  for (;;) {
    const newPassword = await askForSecret(prompt, 'New password');
    if (prompt.isInteractive && newPassword !== (await prompt.ask('New password again: ', { secret: true }))) {
      remark('The two differ.');
      continue;
    }
    try {
      await bodyOf(hub.POST('/v1/me/password', { body: { currentPassword, newPassword } }));
      remark('The password is changed.');
      return;
    } catch (error) {
      if (!(prompt.isInteractive && error instanceof HubError && error.status === 400)) throw error;
      remark(error.detail ?? error.message);
    }
  }
}

function describeRoles({ role, scope, teamRoles = [] }: Me): string {
  const onTeams = teamRoles.map((binding) => `${binding.role} of ${binding.team}`);
  // Me.role is the highest role anywhere, which is not the role on the rest of the fleet.
  if (onTeams.length === 0) return role;
  return [...(scope === 'teams' ? [] : ['whole fleet']), ...onTeams].join(', ');
}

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
