import type { Db } from '../../../db/database.ts';
import { countChanges, listTopOpportunities } from '../../../db/rightsizing/digest.ts';
import { listRunTotals } from '../../../db/rightsizing/run-totals.ts';
import { summarize } from '../../../db/rightsizing/summary.ts';
import type { SavingsSplit } from '../../../generated/models.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import { round } from '../../../platform/domain/rounding.ts';
import type { Period } from '../../notifications/domain/digest.ts';
import type { Digest, Sides } from '../../notifications/domain/message.ts';
import type { AdviceSections } from '../../notifications/hub/context.ts';
import { addSavings } from '../../rightsizing/domain/sizing/savings.ts';

const TOP_OPPORTUNITIES = 5;

export async function digestOfAdvice(db: Db, scope: Scope, week: Period): Promise<AdviceSections> {
  const summary = await summarize(db, scope);
  const teams = (summary.teams ?? []).map(({ team, displayName, workloads, monthlySavingsUSD, monthlySplitUSD }) => ({
    team,
    displayName,
    workloads,
    monthlySavingsUSD: monthlySavingsUSD.total,
    ...sidesOf(monthlySplitUSD),
  }));
  return {
    estimatedSavings: {
      ...(await estimatedSavings(db, scope, week, summary.fleet.monthlySavingsUSD.total)),
      ...sidesOf(summary.fleet.monthlySplitUSD),
    },
    topOpportunities: await listTopOpportunities(db, scope, TOP_OPPORTUNITIES),
    changes: await countChanges(db, scope, week),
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
