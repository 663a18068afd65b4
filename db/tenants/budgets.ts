import { UNASSIGNED } from '../../modules/identity/domain/ownership.ts';
import type { Amounts, Budget } from '../../modules/tenants/domain/budget.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { Db, Transaction } from '../database.ts';
import { whereSet } from '../sql.ts';
import { toAmountColumns, toAmounts, type AmountColumns } from './amounts.ts';
import { EXISTS } from './tenants.ts';

interface Row extends AmountColumns {
  team: string;
  used: AmountColumns;
  tenants: number;
  uncapped: number;
}

const COLUMNS = ['cpu_millicores', 'memory_bytes', 'storage_bytes'];
const USE = `
  cross join lateral (
    select json_build_object(${COLUMNS.map((column) => `'${column}', coalesce(sum(tenants.${column}), 0)`).join()}) as used,
      count(*)::int as tenants,
      count(*) filter (
        where ${COLUMNS.map((column) => `tenants.${column} is null and tenant_budgets.${column} is not null`).join(' or ')}
      )::int as uncapped
    from tenants where tenants.team = known.team and ${EXISTS}
  ) as use`;

/** One for each team in the scope and for `unassigned`, with or without limits. */
export async function listBudgets(db: Db, { teams }: Pick<Scope, 'teams'>): Promise<Budget[]> {
  const known = db.raw('(select id as team from teams where deleted_at is null union all select ?) as known', [
    UNASSIGNED,
  ]);
  const rows = await whereSet(db.from(known), { 'known.team': teams === 'all' ? undefined : teams })
    .leftJoin('tenant_budgets', 'tenant_budgets.team', 'known.team')
    .joinRaw(USE)
    .orderBy('known.team')
    .select<Row[]>('known.team', ...COLUMNS, 'use.*');
  return rows.map(({ team, used, tenants, uncapped, ...limits }) => ({
    team,
    limits: toAmounts(limits),
    used: toAmounts(used),
    tenants,
    uncapped,
  }));
}

/** Whoever charges a budget takes turns, across clusters and replicas. Undefined for a team without one. */
export async function lockBudget(tx: Transaction, team: string): Promise<Budget | undefined> {
  if (!(await tx('tenant_budgets').where({ team }).forUpdate().first<unknown>('team'))) return undefined;
  // In a statement of its own, which sees what the last holder of the lock has added.
  return (await listBudgets(tx, { teams: [team] }))[0];
}

/** Also of a team that this transaction has deleted. */
export async function lockLimits(tx: Transaction, team: string): Promise<Amounts> {
  const row = await tx('tenant_budgets').where({ team }).forUpdate().first<AmountColumns | undefined>(COLUMNS);
  return row ? toAmounts(row) : {};
}

export async function hasAnyBudget(db: Db): Promise<boolean> {
  return (await db('tenant_budgets').first<unknown>('team')) !== undefined;
}

/** Without any limit there is no budget. */
export async function storeBudget(tx: Transaction, team: string, limits: Amounts): Promise<void> {
  const columns = toAmountColumns(limits);
  if (Object.values(columns).every((limit) => limit === null)) await tx('tenant_budgets').where({ team }).delete();
  else
    await tx('tenant_budgets')
      .insert({ team, ...columns })
      .onConflict('team')
      .merge();
}
