import { TenantResourceName, type TenantResources } from '../../../generated/models.ts';
import type { ResourceList } from '../../../platform/domain/kubernetes/objects.ts';
import { GIB, MIB, parseQuantity } from '../../../platform/domain/quantity.ts';

export const QUOTA_RESOURCES = TenantResourceName;
export type QuotaResource = TenantResourceName;

/** As in a tenant's spec. An empty string is not set. */
export type Quota = TenantResources;

/** What vCluster's control plane and DNS take of the quota, with the chart's own values. */
export const CONTROL_PLANE_NEEDS: Record<QuotaResource, number> = {
  cpu: 2000,
  memory: 4 * GIB + 170 * MIB,
  storage: 5 * GIB,
};

/** Millicores or bytes. Undefined if the resource is not capped, or its quantity cannot be read. */
export function quotaAmount(quota: Quota | undefined, resource: QuotaResource): number | undefined {
  return parseQuantity(String(quota?.[resource] ?? ''), resource === 'cpu' ? 'cpu' : 'memory');
}

/** The resources of which the control plane alone needs more than the quota gives. */
export function tooSmall(quota: Quota | undefined): QuotaResource[] {
  return QUOTA_RESOURCES.filter(
    (resource) => (quotaAmount(quota, resource) ?? Infinity) < CONTROL_PLANE_NEEDS[resource],
  );
}

const HARD_LIMITS: Record<QuotaResource, string[]> = {
  cpu: ['requests.cpu', 'limits.cpu'],
  memory: ['requests.memory', 'limits.memory'],
  storage: ['requests.storage'],
};

/** The quota in the terms of a ResourceQuota. */
export function hardLimitsOf(quota: Quota | undefined): ResourceList {
  const capped = QUOTA_RESOURCES.filter((resource) => quotaAmount(quota, resource) !== undefined);
  return Object.fromEntries(
    capped.flatMap((resource) => HARD_LIMITS[resource].map((key) => [key, String(quota?.[resource])])),
  );
}

/** A ResourceQuota's limits as numbers, since the API server stores 0.5 as 500m. */
export function hardAmountsOf(hard: ResourceList): Partial<Record<string, number>> {
  return Object.fromEntries(
    Object.entries(hard).map(([key, text = '']) => [
      key,
      parseQuantity(text, key.endsWith('cpu') ? 'cpu' : 'memory') ?? NaN,
    ]),
  );
}
