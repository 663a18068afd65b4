import type { Hub } from '../../platform/hub/hub.ts';
import { listBudgets, setBudget } from '../../modules/tenants/hub/budgets.ts';
import type { Reply, Request } from '../contract.ts';

export async function listTenantBudgets(
  { caller }: Request<'listTenantBudgets'>,
  { db }: Hub,
): Promise<Reply<'listTenantBudgets'>> {
  return { status: 200, body: { items: await listBudgets(db, caller.scope) } };
}

export async function setTenantBudget(
  { caller, path, body }: Request<'setTenantBudget'>,
  { db }: Hub,
): Promise<Reply<'setTenantBudget'>> {
  return { status: 200, body: await setBudget(db, caller, path.teamId, body) };
}
