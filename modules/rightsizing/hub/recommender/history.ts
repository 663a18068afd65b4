import type { Transaction } from '../../../../db/database.ts';
import { makeJobDue } from '../../../../db/jobs.ts';
import { deleteExpired } from '../../../../db/retention.ts';
import { discardHistories, historyExpiries } from '../../../../db/rightsizing/usage-history.ts';
import { sha256Of } from '../../../../platform/adapters/digest.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { matchersOf } from '../../../../platform/domain/matchers.ts';
import { RISK_WINDOW } from '../../domain/sizing/profiles.ts';
import type { RightsizingHub } from '../context.ts';
import { readRecommenderRules } from '../settings.ts';
import type { StoreOrigin } from './source.ts';

export const PRUNE_JOB = 'usage-history-retention';

/**
 * Differs whenever the same query might be answered from other series. A header or a user's name may choose a store's
 * tenant. Passwords and tokens are left out, since they are rotated.
 */
export function fingerprintOf({ client, connection, cluster }: StoreOrigin): string {
  const { url, basicAuth, headers = {} } = connection;
  const user = basicAuth?.split(':')[0] ?? url.username;
  const others = Object.entries(headers).filter(([name]) => name !== 'authorization');
  const identity = [client.displayUrl, url.search, user, others.sort(), matchersOf(cluster)];
  return sha256Of(JSON.stringify(identity));
}

/** Without a cluster, that of each one. The blocks are deleted in the background. */
export async function discardHistory(
  tx: Transaction,
  scope: Scope,
  which: { cluster?: string; except?: string },
): Promise<void> {
  if ((await discardHistories(tx, scope, which)) > 0) await makeJobDue(tx, PRUNE_JOB);
}

export async function pruneHistory(hub: RightsizingHub, stopping: AbortSignal): Promise<void> {
  const { profiles } = await readRecommenderRules(hub);
  const longest = Math.max(RISK_WINDOW, ...Object.values(profiles).map(({ window }) => window));
  for (const expiry of historyExpiries(hub.db, longest)) await deleteExpired(hub.db, expiry, stopping);
}
