import type { TenantResources } from '../../../generated/models.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { formatQuantity } from '../../../platform/domain/quantity.ts';
import {
  CONTROL_PLANE_NEEDS,
  QUOTA_RESOURCES,
  quotaAmount,
  tooSmall,
  type Quota,
  type QuotaResource,
} from './quota.ts';

/** Millicores and bytes. An absent resource has no cap. */
export type Amounts = Partial<Record<QuotaResource, number>>;

export interface Budget {
  team: string;
  limits: Amounts;
  used: Amounts;
  tenants: number;
  uncapped: number;
}

export function amountsOf(resources: TenantResources | undefined): Amounts {
  return Object.fromEntries(QUOTA_RESOURCES.map((resource) => [resource, quotaAmount(resources, resource)]));
}

export function formatAmount(amount: number, resource: QuotaResource): string {
  return formatQuantity(amount, resource === 'cpu' ? 'cpu' : 'memory');
}

/** What the control plane needs and the quota does not give, each as `cpu 2`. */
export function unmetNeeds(quota: Quota | undefined): string[] {
  return tooSmall(quota).map((resource) => `${resource} ${formatAmount(CONTROL_PLANE_NEEDS[resource], resource)}`);
}

export function quantitiesOf(amounts: Amounts): TenantResources {
  return Object.fromEntries(
    QUOTA_RESOURCES.flatMap((resource) => {
      const amount = amounts[resource];
      return amount === undefined ? [] : [[resource, formatAmount(amount, resource)]];
    }),
  );
}

/** Unlike a quota, a limit may be zero, which allows no tenant. */
export function parseLimits(limits: TenantResources): Amounts {
  const amounts = amountsOf(limits);
  const bad = QUOTA_RESOURCES.find((resource) => (limits[resource] ?? '') !== '' && amounts[resource] === undefined);
  if (bad) throw new Problem(400, 'invalid_limits', `limits.${bad} is not a quantity. Write one such as 32 or 64Gi.`);
  return amounts;
}

/** Whether a tenant may use more than before. Without `before` it is new to the team. */
export function grows(before: Amounts | undefined, after: Amounts): boolean {
  return QUOTA_RESOURCES.some((resource) => growsIn(resource, before, after));
}

/** `budget.used` includes `before`. Shrinking is always allowed, so a team that is over its budget can get under it. */
export function requireWithinBudget(budget: Budget, before: Amounts | undefined, after: Amounts): void {
  for (const resource of QUOTA_RESOURCES) {
    const [limit, wanted] = [budget.limits[resource], after[resource]];
    if (limit === undefined || !growsIn(resource, before, after)) continue;
    const format = (amount: number): string => formatAmount(amount, resource);
    const left = Math.max(0, limit - (budget.used[resource] ?? 0) + (before?.[resource] ?? 0));
    const state = `the budget of ${budget.team} is ${format(limit)}, and its other tenants leave ${format(left)}`;
    if (wanted === undefined) {
      throw new Problem(400, 'invalid_spec', `spec.resources.${resource} is required: ${state}.`);
    }
    if (wanted > left) {
      const fix = 'Ask for less, shrink or delete another tenant, or have an admin raise the budget.';
      throw new Problem(409, 'budget_exceeded', `spec.resources.${resource} does not fit: ${state}. ${fix}`);
    }
  }
}

/** A first cap counts as growth, since the budget was not charged for the resource before. */
function growsIn(resource: QuotaResource, before: Amounts | undefined, after: Amounts): boolean {
  if (!before) return true;
  const [from, to] = [before[resource], after[resource]];
  return from === undefined || to === undefined ? from !== to : to > from;
}
