import { oldTokens } from '../../../db/identity/tokens.ts';
import { deleteExpired } from '../../../db/retention.ts';
import { handlers } from '../../../handlers/identity/index.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import { Extensions } from '../../../platform/hub/extensions.ts';
import type { Job } from '../../../platform/hub/jobs.ts';
import { moduleOf } from '../../../platform/hub/module.ts';
import { place } from '../../../platform/hub/secrets.ts';
import { Provider } from '../adapters/oidc-provider.ts';
import type { IdentityHub } from './context.ts';
import { signInFlags, teamFlags } from './flags.ts';
import { grantContext } from './oidc-grants.ts';
import { refreshSessions } from './oidc-refresh.ts';
import { signInContext } from './oidc-sign-in.ts';
import { refreshTokenContext } from './sessions.ts';

const EXPIRING = ['sessions', 'sign_in_attempts', 'sign_in_sources', 'oidc_sign_ins', 'oidc_grants'];

export const identity = moduleOf<IdentityHub>()({
  needs: {},
  flags: [signInFlags, teamFlags],
  create: (given) => ({
    ...given,
    extensions: new Extensions(),
    provider: given.options.oidc && new Provider(given.options.oidc, given.destinations),
  }),
  handlers,
  jobs: jobsOf,
  async retention({ db, auditRetention: keepFor }, stopping) {
    await deleteExpired(db, { table: 'config_changes', column: 'time', keepFor }, stopping);
    await deleteExpired(db, oldTokens(db, keepFor), stopping);
  },
  sealed: [
    place('oidc_grants', 'sealed_refresh_token', { issuer: 'issuer', subject: 'subject' }, grantContext),
    place('sessions', 'sealed_refresh_token', { id: 'sha256' }, ({ id }) => refreshTokenContext(id)),
    place('oidc_sign_ins', 'sealed', { id: 'sha256' }, ({ id }) => signInContext(id)),
  ],
});

function jobsOf(hub: IdentityHub): Job[] {
  const retention: Job = {
    name: 'sign-in-retention',
    every: 15 * MINUTE,
    run: async (stopping) => {
      for (const table of EXPIRING) await deleteExpired(hub.db, { table, column: 'expires_at', keepFor: 0 }, stopping);
    },
  };
  const refresh: Job = {
    name: 'oidc-refresh',
    every: 15,
    run: (stopping) => refreshSessions(hub, stopping),
  };
  return hub.options.oidc ? [retention, refresh] : [retention];
}
