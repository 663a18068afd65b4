import {
  claimSessionToRefresh,
  endSession,
  endSessionsOf,
  replaceRefreshToken,
  type StoredSession,
} from '../../../db/identity/sessions.ts';
import { lockAccount } from '../../../db/identity/users.ts';
import { haveSameRoles } from '../../../platform/domain/roles.ts';
import { UnreadableSecret } from '../../../platform/hub/secrets.ts';
import { claimAt, groupsOf, SignInFailure } from '../domain/identity.ts';
import { hasWayIn } from '../domain/users.ts';
import { oidcOptionsOf, providerOf, type IdentityHub } from './context.ts';
import { followProvider, holdRoles } from './oidc-users.ts';
import { refreshTokenContext } from './sessions.ts';

const AT_ONCE = 4;

/** Reads the groups of each session that is due. A refusal ends the session; an outage leaves it as it is. */
export async function refreshSessions(hub: IdentityHub, stopping?: AbortSignal): Promise<void> {
  const work = async (): Promise<void> => {
    while (!stopping?.aborted) {
      const session = await claimSessionToRefresh(hub.db);
      if (!session) return;
      await refresh(hub, session).catch((error: unknown) => settleFailure(hub, session, error));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

async function refresh(hub: IdentityHub, { id, account, sealedRefreshToken = '' }: StoredSession): Promise<void> {
  const { db, secrets, log } = hub;
  const options = oidcOptionsOf(hub);
  const { user, subject = '' } = account;
  // One provider's token is never sent to another.
  if (!hasWayIn(account, { oidc: options })) return endSession(db, id);

  const context = refreshTokenContext(id);
  const provider = providerOf(hub);
  const { claims, hasIdToken } = await provider.refresh(subject, secrets.open(sealedRefreshToken, context), (token) =>
    replaceRefreshToken(db, id, secrets.seal(token, context)),
  );
  await db.transaction(async (tx) => {
    const roles = await holdRoles(tx, groupsOf(claims, options), options);
    const current = await lockAccount(tx, { username: user.username });
    if (!current || current.user.deletedAt) return;
    // Without an ID token, a missing claim does not show that the groups are gone, so it must not give the default role.
    const isUnknown =
      !hasIdToken && options.mappings.length > 0 && claimAt(claims, options.claims.groups) === undefined;
    if (roles && isUnknown && !haveSameRoles(current.user, roles)) {
      throw new SignInFailure('oidc_failed', 'The provider sent neither an ID token nor the groups.');
    }
    if (roles) return followProvider(hub, tx, current, roles);
    await endSessionsOf(tx, user.username);
    log.info({ username: user.username }, 'sessions ended: no role mapping matches any more');
  });
}

async function settleFailure({ db, log }: IdentityHub, { id, account }: StoredSession, error: unknown): Promise<void> {
  if (!(error instanceof SignInFailure || error instanceof UnreadableSecret)) throw error;
  const details = { username: account.user.username, error: error.message };
  if (error instanceof SignInFailure && error.code === 'oidc_unavailable') {
    log.warn(details, 'could not read the groups again; the roles stay');
    return;
  }
  await endSession(db, id);
  log.info(details, 'session ended: it could not be renewed');
}
