import { listBudgets, setBudget } from '../../modules/tenants/hub/budgets.ts';
import type { TenantsHub } from '../../modules/tenants/hub/context.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listTenantBudgets(
  { caller }: Request<'listTenantBudgets'>,
  { db }: TenantsHub,
): Promise<Reply<'listTenantBudgets'>> {
  return { status: 200, body: { items: await listBudgets(db, caller.scope) } };
}

export async function setTenantBudget(
  { caller, path, body }: Request<'setTenantBudget'>,
  hub: TenantsHub,
): Promise<Reply<'setTenantBudget'>> {
  return { status: 200, body: await setBudget(hub, caller, path.teamId, body) };
}
