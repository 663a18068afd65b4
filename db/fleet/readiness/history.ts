import type { ReadinessHistoryEntry } from '../../../generated/models.ts';
import type { ReadinessChange, Recorded } from '../../../modules/fleet/domain/readiness/changes.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import type { TimeRange } from '../../../platform/domain/time-range.ts';
import { DAY } from '../../../platform/domain/time.ts';
import type { Db, Transaction } from '../../database.ts';
import { readPage, type Page, type PageRequest } from '../../paging.ts';
import type { Expiry } from '../../retention.ts';
import { scoped, whereDuring } from '../../sql.ts';

export const OLD_READINESS_HISTORY: Expiry = { table: 'readiness_history', column: 'time', keepFor: 90 * DAY };

/** Those who record a cluster's readiness take turns, so that each change is recorded once. */
export async function lockReadiness(tx: Transaction, cluster: string): Promise<void> {
  await tx('readiness').where({ cluster }).forUpdate().select('cluster');
}

export async function recordReadiness(
  tx: Transaction,
  cluster: string,
  { state, statuses }: Recorded,
  changes: ReadinessChange[],
): Promise<void> {
  await tx('readiness')
    .where({ cluster })
    .update({
      state,
      statuses: JSON.stringify(statuses),
      state_since: tx.raw('case when state = ? then state_since else clock_timestamp() end', [state]),
    });
  await tx('readiness_history').insert(changes.map((change) => ({ cluster, body: JSON.stringify(change) })));
}

export async function listReadinessHistory(
  db: Db,
  scope: Scope,
  filter: TimeRange & { cluster: string },
  request: PageRequest,
): Promise<Page<ReadinessHistoryEntry>> {
  const query = scoped(db, 'readiness_history', scope, { cluster: 'cluster' }).where({ cluster: filter.cluster });
  const page = await readPage<{ time: Date; body: ReadinessChange }>(
    whereDuring(query, 'time', filter).select('time', 'body'),
    [{ expression: 'position', direction: 'desc' }],
    request,
  );
  return { ...page, items: page.items.map(({ time, body }) => ({ time: time.toISOString(), ...body })) };
}
