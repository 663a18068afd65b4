// Requests and limits as a person reads them.
import type { ContainerRecommendation, ResourceName } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import { formatQuantity, MIB, parseQuantity } from '../../../../platform/domain/quantity.ts';

export const RESOURCE_TITLES: Record<ResourceName, string> = { cpu: 'CPU', memory: 'Memory' };

/** Measured memory comes to the byte, which nobody can read. */
export function readable(quantity: string | undefined, resource: ResourceName): string {
  if (quantity === undefined) return 'none';
  const bytes = resource === 'memory' ? parseQuantity(quantity, resource) : undefined;
  return bytes !== undefined && bytes > MIB && bytes % MIB !== 0 ? `~${Math.round(bytes / MIB)}Mi` : quantity;
}

export function change(from: string | undefined, to: string | undefined, resource: ResourceName): string {
  const [before, after] = [readable(from, resource), readable(to, resource)];
  return before === after ? `${before} (keep)` : `${before} → ${after}`;
}

export function requestChange({ current, recommended }: ContainerRecommendation, resource: ResourceName): string {
  return change(current.requests?.[resource], recommended.requests?.[resource], resource);
}

export function limitChange(container: ContainerRecommendation, resource: ResourceName): string {
  const current = container.current.limits?.[resource];
  const isRemoved = container.removeLimits?.includes(resource);
  return change(current, isRemoved ? undefined : (container.recommended.limits?.[resource] ?? current), resource);
}

/** Of one pod: the sum over its containers. */
export function podRequests(
  containers: readonly ContainerRecommendation[],
  resource: ResourceName,
): [current: number, recommended: number] {
  const sum = (side: 'current' | 'recommended'): number =>
    sumOf(containers, (one) => parseQuantity(one[side].requests?.[resource] ?? '0', resource) ?? 0);
  return [sum('current'), sum('recommended')];
}

export function podRequestChange(containers: readonly ContainerRecommendation[], resource: ResourceName): string {
  const [from, to] = podRequests(containers, resource).map((sum) =>
    sum > 0 ? formatQuantity(sum, resource) : undefined,
  );
  return change(from, to, resource);
}

export function percent(ratio: number): string {
  return `${Math.round(ratio * 100)}%`;
}
