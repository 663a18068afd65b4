import { BROWSER_COOKIE, NO_SESSION_COOKIE, OIDC_COOKIE, SESSION_COOKIE } from '../../platform/domain/cookies.ts';
import { browserCookie } from '../../modules/identity/domain/limits.ts';
import { operations } from '../../generated/operations.ts';
import { finishOidcSignIn, startOidcSignIn } from '../../modules/identity/hub/oidc-sign-in.ts';
import { signInWithPassword } from '../../modules/identity/hub/password-sign-in.ts';
import { publicPath } from '../../platform/hub/http/public-path.ts';
import { keptOrNew, signOut } from '../../modules/identity/hub/sessions.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';
import { describeCaller } from './me.ts';

export function getAuthProviders(_: Request<'getAuthProviders'>, hub: Hub): Reply<'getAuthProviders'> {
  const { localSignIn = true, oidc } = hub.options.access ?? {};
  const loginURL = publicPath(hub, operations.oidcLogin.path);
  return { status: 200, body: { local: localSignIn, oidc: oidc && { name: oidc.name, loginURL } } };
}

export async function login(request: Request<'login'>, hub: Hub): Promise<Reply<'login'>> {
  const { address, fromBrowser, body } = request;
  const browser = fromBrowser ? keptOrNew(request.cookies[BROWSER_COOKIE]) : undefined;
  const { caller, cookie } = await signInWithPassword(hub, { address, browser }, body);
  return { status: 200, body: describeCaller(caller), cookies: browser ? [cookie, browserCookie(browser)] : [cookie] };
}

export async function logout({ cookies, headers }: Request<'logout'>, hub: Hub): Promise<Reply<'logout'>> {
  await signOut(hub, cookies[SESSION_COOKIE], headers['x-csrf-token']);
  return { status: 204, cookies: [NO_SESSION_COOKIE] };
}

export async function oidcLogin({ address, query }: Request<'oidcLogin'>, hub: Hub): Promise<Reply<'oidcLogin'>> {
  return { status: 302, ...(await startOidcSignIn(hub, address, query.next)) };
}

export async function oidcCallback(
  { address, cookies, query: { code, state, error, iss } }: Request<'oidcCallback'>,
  hub: Hub,
): Promise<Reply<'oidcCallback'>> {
  const callback = { cookie: cookies[OIDC_COOKIE], parameters: { code, state, error, iss } };
  return { status: 302, ...(await finishOidcSignIn(hub, address, callback)) };
}
