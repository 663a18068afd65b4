import { insertSignIn, takeSignIn } from '../../../db/identity/oidc.ts';
import { endSessionsOf } from '../../../db/identity/sessions.ts';
import { lockAccount } from '../../../db/identity/users.ts';
import { operations } from '../../../generated/operations.ts';
import type { Cookie } from '../../../platform/domain/caller.ts';
import { publicPath } from '../../../platform/hub/platform.ts';
import type { Checks, Grant } from '../adapters/oidc-provider.ts';
import { NO_OIDC_COOKIE, oidcCookie } from '../domain/cookies.ts';
import { groupsOf, identityOf, localPathOr, SignInFailure } from '../domain/identity.ts';
import { GROUPS_LIFETIME, networkOf, SESSION_LIFETIME } from '../domain/limits.ts';
import { limitAttempts } from './attempts.ts';
import { oidcOptionsOf, providerOf, type IdentityHub } from './context.ts';
import { lastingRefreshToken } from './oidc-grants.ts';
import { holdRoles, provisionUser } from './oidc-users.ts';
import { newCookieValue, startSession, type SignedIn } from './sessions.ts';
import { hashToken } from './tokens.ts';

export interface Redirect {
  location: string;
  cookies: Cookie[];
}

export interface Callback {
  cookie: string | undefined;
  parameters: Partial<Record<'code' | 'state' | 'error' | 'iss', string>>;
}

interface Pending {
  checks: Checks;
  next: string;
}

export async function startOidcSignIn(hub: IdentityHub, address: string, next: string | undefined): Promise<Redirect> {
  const provider = providerOf(hub);
  await limitAttempts(hub, networkOf(address));
  return orToSignInPage(hub, address, async () => {
    const { url, checks } = await provider.start(redirectUri(hub));
    const pending: Pending = { checks, next: localPathOr('/', next) };
    const cookie = newCookieValue();
    const id = hashToken(cookie);
    await insertSignIn(hub.db, id, hub.secrets.seal(JSON.stringify(pending), signInContext(id)));
    return { location: url, cookies: [oidcCookie(cookie)] };
  });
}

export async function finishOidcSignIn(
  hub: IdentityHub,
  address: string,
  { cookie, parameters }: Callback,
): Promise<Redirect> {
  const provider = providerOf(hub);
  return orToSignInPage(hub, address, async () => {
    const id = hashToken(cookie ?? '');
    const sealed = await takeSignIn(hub.db, id);
    if (!sealed) {
      const message = `The sign-in took too long, was finished before, or did not start at ${hub.site.url}.`;
      throw new SignInFailure('oidc_expired', message);
    }
    const { checks, next } = JSON.parse(hub.secrets.open(sealed, signInContext(id))) as Pending;
    const callback = new URL(redirectUri(hub));
    callback.search = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();

    const signedIn = await admit(hub, await provider.finish(callback, checks));
    hub.log.info({ username: signedIn.caller.actor.name, address }, 'signed in');
    return { location: publicPath(hub.site, next), cookies: [NO_OIDC_COOKIE, signedIn.cookie] };
  });
}

async function admit(hub: IdentityHub, grant: Grant): Promise<SignedIn> {
  const { subject, claims } = grant;
  const options = oidcOptionsOf(hub);
  const { issuer } = options;
  const identity = identityOf(claims, options.claims);
  const groups = groupsOf(claims, options);
  const signedIn = await hub.db.transaction(async (tx) => {
    // Also for someone who is refused today, since the provider will not give it again.
    const refreshToken = grant.issuesOnce
      ? await lastingRefreshToken(tx, hub.secrets, { issuer, subject }, grant.refreshToken)
      : grant.refreshToken;
    const roles = await holdRoles(tx, groups, options);
    if (!roles) {
      const former = await lockAccount(tx, { issuer, subject });
      if (former) await endSessionsOf(tx, former.user.username);
      return undefined;
    }
    const username = await provisionUser(hub, tx, { ...identity, issuer, subject }, roles);
    // Without a refresh token the groups cannot be read again, so the session lasts only as long as they are trusted.
    return startSession(tx, hub, {
      username,
      refreshToken,
      lifetime: refreshToken ? SESSION_LIFETIME : GROUPS_LIFETIME,
    });
  });
  if (signedIn) return signedIn;
  const listed = groups.join(', ') || `none in the claim ${options.claims.groups}`;
  throw new SignInFailure('oidc_denied', `No role mapping matches the groups of ${identity.email}: ${listed}.`);
}

async function orToSignInPage(hub: IdentityHub, address: string, step: () => Promise<Redirect>): Promise<Redirect> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof SignInFailure)) throw error;
    hub.log.warn({ code: error.code, error: error.message, address }, 'sign-in with the identity provider failed');
    return { location: publicPath(hub.site, `/login?error=${error.code}`), cookies: [NO_OIDC_COOKIE] };
  }
}

function redirectUri({ site: { url } }: IdentityHub): string {
  return url + operations.oidcCallback.path;
}

export function signInContext(id: string): string {
  return `sign-in ${id}`;
}
