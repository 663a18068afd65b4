import type { TenantBudget } from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { withHub } from '../../../platform/cli/connection.ts';
import { remark, show, tableOr } from '../../../platform/cli/output.ts';
import type { Column } from '../../../platform/cli/table.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { countOf, listSome } from '../../../platform/domain/text.ts';
import { QUOTA_RESOURCES } from '../domain/quota.ts';
import { orDash } from './describe.ts';
import type { BudgetFlags } from './flags.ts';

const COLUMNS: Column[] = [
  { title: 'Team' },
  ...['Tenants', 'CPU', 'Memory', 'Storage'].map((title): Column => ({ title, align: 'right' })),
];

export function budget(team: string | undefined, flags: BudgetFlags): Promise<void> {
  const isChange = QUOTA_RESOURCES.some((resource) => flags[resource] !== undefined);
  if (isChange && team === undefined) throw new UsageError('Name the team whose budget to set.');
  return withHub(flags, async (hub) => {
    const all = await bodyOf(hub.GET('/v1/tenant-budgets'));
    if (team === undefined) return showBudgets(flags, all, all.items);
    let one = all.items.find((item) => item.team === team);
    if (!one)
      throw new SetupError(
        `There is no team ${team} that you may see. Choose from ${listSome(
          all.items.map((item) => item.team),
          20,
        )}.`,
      );
    if (isChange) {
      const { cpu = one.limits.cpu, memory = one.limits.memory, storage = one.limits.storage, reason } = flags;
      const body = { limits: { cpu, memory, storage }, reason };
      one = await bodyOf(hub.PUT('/v1/admin/tenant-budgets/{teamId}', { params: { path: { teamId: team } }, body }));
    }
    return showBudgets(flags, one, [one]);
  });
}

async function showBudgets(flags: BudgetFlags, data: object, budgets: TenantBudget[]): Promise<void> {
  await show(flags, data, () => tableOr('You are in no team.', COLUMNS, budgets.map(rowOf)));
  for (const { team, uncapped } of flags.output === 'table' ? budgets : []) {
    if (uncapped > 0) remark(`${team} has ${countOf(uncapped, 'tenant')} without a quota that its budget caps.`);
  }
}

function rowOf({ team, tenants, used, limits }: TenantBudget): string[] {
  const shares = QUOTA_RESOURCES.map((resource) => `${orDash(used[resource])} of ${limits[resource] ?? 'any'}`);
  return [team, String(tenants), ...shares];
}
