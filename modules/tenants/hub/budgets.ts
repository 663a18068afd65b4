import type { Db, Transaction } from '../../../db/database.ts';
import { teamNotFound } from '../../../db/identity/teams.ts';
import { holdTeams } from '../../../db/identity/users.ts';
import * as budgets from '../../../db/tenants/budgets.ts';
import type { TenantBudget, TenantBudgetInput, TenantSpec } from '../../../generated/models.ts';
import type { Caller, Scope } from '../../../platform/domain/caller.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { UNASSIGNED } from '../../identity/domain/ownership.ts';
import { audited } from '../../identity/hub/audited.ts';
import type { Change } from '../../identity/hub/context.ts';
import { amountsOf, grows, parseLimits, quantitiesOf, requireWithinBudget, type Amounts } from '../domain/budget.ts';
import { isAdmin, requireOperator, teamOf } from '../domain/rights.ts';
import { NO_REASON } from './changing.ts';
import type { TenantsHub } from './context.ts';

export async function listBudgets(db: Db, scope: Pick<Scope, 'teams'>): Promise<TenantBudget[]> {
  const all = await budgets.listBudgets(db, scope);
  return all.map((budget) => ({ ...budget, limits: quantitiesOf(budget.limits), used: quantitiesOf(budget.used) }));
}

export function setBudget(
  hub: TenantsHub,
  caller: Caller,
  team: string,
  input: TenantBudgetInput,
): Promise<TenantBudget> {
  const limits = parseLimits(input.limits);
  return audited(hub.identity, { caller, reason: input.reason ?? NO_REASON }, async (tx) => {
    if (!(await holdTeam(tx, team))) throw teamNotFound(team);
    const changes = await replaceBudget(tx, team, limits);
    const [result] = (await listBudgets(tx, { teams: [team] })) as [TenantBudget];
    return { result, changes };
  });
}

export async function replaceBudget(tx: Transaction, team: string, limits: Amounts): Promise<Change[]> {
  const before = quantitiesOf(await budgets.lockLimits(tx, team));
  const after = quantitiesOf(limits);
  await budgets.storeBudget(tx, team, limits);
  const target = { type: 'tenant-budget', id: team } as const;
  return isSameJson(before, after) ? [] : [{ action: 'TenantBudgetSet', target, team, before, after }];
}

/** Refuses a spec that its team cannot afford. What it locks keeps that true until the transaction ends. */
export async function chargeBudget(
  tx: Transaction,
  caller: Caller,
  before: TenantSpec | undefined,
  after: TenantSpec,
): Promise<void> {
  const team = teamOf(after);
  const charged = before && teamOf(before) === team ? amountsOf(before.resources) : undefined;
  const wanted = amountsOf(after.resources);
  if (!grows(charged, wanted)) return;
  // An owner who has left the team keeps the tenant, but takes no more of the team's.
  requireOperator(caller, team);
  if (!(await holdTeam(tx, team))) {
    throw new Problem(400, 'invalid_spec', `spec.team names no team. GET /v1/admin/teams lists the ids.`);
  }
  const budget = await budgets.lockBudget(tx, team);
  if (budget) requireWithinBudget(budget, charged, wanted);
  else if (team === UNASSIGNED && !isAdmin(caller) && (await budgets.hasAnyBudget(tx))) {
    const message = 'spec.team is required, because teams have budgets here and tenants without a team have none.';
    throw new Problem(400, 'invalid_spec', message);
  }
}

async function holdTeam(tx: Transaction, team: string): Promise<boolean> {
  return team === UNASSIGNED || (await holdTeams(tx, [team])).length > 0;
}
