import type { Db } from '../../../db/database.ts';
import { countChanges, listTopOpportunities } from '../../../db/notifications/digest.ts';
import { listRunTotals } from '../../../db/rightsizing/run-totals.ts';
import { summarize } from '../../../db/rightsizing/summary.ts';
import { EVERYTHING, type Scope } from '../../../platform/domain/caller.ts';
import { clustersNeedingAttention, type Period } from '../domain/digest.ts';
import type { Digest, Sides } from '../domain/message.ts';
import { addSavings } from '../../rightsizing/domain/sizing/savings.ts';
import { round } from '../../../platform/domain/rounding.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import type { SavingsSplit } from '../../../generated/models.ts';
import { listClusterInfos } from '../../fleet/hub/clusters/representation.ts';
import { realizedBetween } from '../../cost/hub/savings/realized.ts';

const TOP_OPPORTUNITIES = 5;

export async function composeDigest(db: Db, week: Period, scope: Scope = EVERYTHING): Promise<Digest> {
  const summary = await summarize(db, scope);
  const teams = (summary.teams ?? []).map(({ team, displayName, workloads, monthlySavingsUSD, monthlySplitUSD }) => ({
    team,
    displayName,
    workloads,
    monthlySavingsUSD: monthlySavingsUSD.total,
    ...sidesOf(monthlySplitUSD),
  }));
  return {
    periodStart: formatTime(week.from),
    periodEnd: formatTime(week.to),
    estimatedSavings: {
      ...(await estimatedSavings(db, scope, week, summary.fleet.monthlySavingsUSD.total)),
      ...sidesOf(summary.fleet.monthlySplitUSD),
    },
    realizedSavings: await realizedSavings(db, scope, week),
    topOpportunities: await listTopOpportunities(db, scope, TOP_OPPORTUNITIES),
    changes: await countChanges(db, scope, week),
    attention: clustersNeedingAttention(await listClusterInfos(db, scope)),
    teams: teams.sort((a, b) => b.monthlySavingsUSD - a.monthlySavingsUSD),
  };
}

function sidesOf(split: SavingsSplit | undefined): Sides {
  return { grossSavingsUSD: split?.savings.total, increasesUSD: split?.increases.total };
}

async function estimatedSavings(
  db: Db,
  scope: Scope,
  { from }: Period,
  currentUSD: number,
): Promise<Digest['estimatedSavings']> {
  // An empty range gives the totals as they stood at its start.
  const then = await listRunTotals(db, scope, { from, to: from });
  if (then.length === 0) return { currentUSD };
  const previousUSD = addSavings(then).total;
  return { currentUSD, previousUSD, changeUSD: round(currentUSD - previousUSD, 2) };
}

async function realizedSavings(
  db: Db,
  scope: Scope,
  { previousFrom, from, to }: Period,
): Promise<Digest['realizedSavings']> {
  const { usd, since } = await realizedBetween(db, scope, { from, to });
  if (since === undefined) return undefined;
  const previous = await realizedBetween(db, scope, { from: previousFrom, to: from });
  return { periodUSD: usd, previousPeriodUSD: previous.usd, since: formatTime(since) };
}
