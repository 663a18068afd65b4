import { databaseTime, inSnapshot } from '../../db/database.ts';
import { listRunTotals } from '../../db/rightsizing/run-totals.ts';
import { summarize } from '../../db/rightsizing/summary.ts';
import { seriesOf } from '../../modules/rightsizing/domain/sizing/trend.ts';
import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import { parseRange, parseStep } from '../../platform/domain/time-range.ts';
import { formatDuration, formatTime } from '../../platform/domain/time.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getSummary(
  { caller }: Request<'getSummary'>,
  { db }: RightsizingHub,
): Promise<Reply<'getSummary'>> {
  const totals = await inSnapshot(db, (snapshot) => summarize(snapshot, caller.scope));
  return { status: 200, body: { generatedAt: formatTime(await databaseTime(db)), ...totals } };
}

export async function getSavingsTrend(
  { caller, query }: Request<'getSavingsTrend'>,
  { db }: RightsizingHub,
): Promise<Reply<'getSavingsTrend'>> {
  const range = parseRange(query, await databaseTime(db));
  const step = parseStep(query.step, range);
  const totals = await listRunTotals(db, caller.scope, { ...range, cluster: query.cluster, team: query.team });
  const series = seriesOf(totals, query.groupBy, range, step);
  return {
    status: 200,
    body: { from: formatTime(range.from), to: formatTime(range.to), step: formatDuration(step), series },
  };
}
