import { operations } from '../../generated/operations.ts';
import { BROWSER_COOKIE, NO_SESSION_COOKIE, OIDC_COOKIE } from '../../modules/identity/domain/cookies.ts';
import { browserCookie } from '../../modules/identity/domain/limits.ts';
import { describeCaller } from '../../modules/identity/hub/admission.ts';
import type { IdentityHub } from '../../modules/identity/hub/context.ts';
import { finishOidcSignIn, startOidcSignIn } from '../../modules/identity/hub/oidc-sign-in.ts';
import * as passwords from '../../modules/identity/hub/password-sign-in.ts';
import { signInWithPassword } from '../../modules/identity/hub/password-sign-in.ts';
import { keptOrNew, signOut } from '../../modules/identity/hub/sessions.ts';
import { SESSION_COOKIE } from '../../platform/domain/caller.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';
import { publicPath } from '../../platform/hub/platform.ts';

export function getAuthProviders(_: Request<'getAuthProviders'>, hub: IdentityHub): Reply<'getAuthProviders'> {
  const { localSignIn = true, oidc } = hub.options;
  const loginURL = publicPath(hub.site, operations.oidcLogin.path);
  return { status: 200, body: { local: localSignIn, oidc: oidc && { name: oidc.name, loginURL } } };
}

export async function login(request: Request<'login'>, hub: IdentityHub): Promise<Reply<'login'>> {
  const { address, fromBrowser, body } = request;
  const browser = fromBrowser ? keptOrNew(request.cookies[BROWSER_COOKIE]) : undefined;
  const { caller, cookie } = await signInWithPassword(hub, { address, browser }, body);
  return { status: 200, body: describeCaller(caller), cookies: browser ? [cookie, browserCookie(browser)] : [cookie] };
}

export async function logout({ cookies, headers }: Request<'logout'>, hub: IdentityHub): Promise<Reply<'logout'>> {
  await signOut(hub, cookies[SESSION_COOKIE], headers['x-csrf-token']);
  return { status: 204, cookies: [NO_SESSION_COOKIE] };
}

export async function oidcLogin(
  { address, query }: Request<'oidcLogin'>,
  hub: IdentityHub,
): Promise<Reply<'oidcLogin'>> {
  return { status: 302, ...(await startOidcSignIn(hub, address, query.next)) };
}

export async function oidcCallback(
  { address, cookies, query: { code, state, error, iss } }: Request<'oidcCallback'>,
  hub: IdentityHub,
): Promise<Reply<'oidcCallback'>> {
  const callback = { cookie: cookies[OIDC_COOKIE], parameters: { code, state, error, iss } };
  return { status: 302, ...(await finishOidcSignIn(hub, address, callback)) };
}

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
