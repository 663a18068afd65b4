import { ResourceName, type ContainerResources, type Resources } from '../../../generated/models.ts';
import { groupBy } from '../collections.ts';
import { formatQuantity, parseQuantity } from '../quantity.ts';
import type { PodSpec, Requirements } from './objects.ts';
import { containerIn } from './pods.ts';

/** One resource of one container: the unit that is changed, held, refused and restored. */
export interface Slot {
  container: string;
  resource: ResourceName;
}

/** Millicores or bytes. An absent limit is no limit. */
export interface Size {
  request?: number;
  limit?: number;
}

export type SizedSlot = Slot & { size: Size };

/** A move that is only planned. */
export type Step = Slot & { from: Size; to: Size };

/** A smaller move is not worth disturbing a pod for. */
const TOLERANCE = 0.05;

export function slotsOf(containers: readonly { name: string }[]): Slot[] {
  return containers.flatMap(({ name }) => ResourceName.map((resource) => ({ container: name, resource })));
}

export function sized({ container, resource }: Slot, size: Size): SizedSlot {
  return { container, resource, size };
}

export function sizesBefore(steps: readonly (Slot & { from: Size })[]): SizedSlot[] {
  return steps.map((step) => sized(step, step.from));
}

export function sizesAfter(steps: readonly (Slot & { to: Size })[]): SizedSlot[] {
  return steps.map((step) => sized(step, step.to));
}

export function sameSlot(a: Slot, b: Slot): boolean {
  return a.container === b.container && a.resource === b.resource;
}

export function findSlot<T extends Slot>(items: readonly T[], slot: Slot): T | undefined {
  return items.find((item) => sameSlot(item, slot));
}

export function withoutSlots<T extends Slot>(items: readonly T[], slots: readonly Slot[]): T[] {
  return items.filter((item) => !findSlot(slots, item));
}

export function resourcesOf(slots: readonly Slot[]): ResourceName[] {
  return ResourceName.filter((resource) => slots.some((slot) => slot.resource === resource));
}

/** Zero means the same to Kubernetes as not set. */
export function amountIn(
  list: Partial<Record<string, string | number>> | undefined,
  resource: ResourceName,
): number | undefined {
  // A custom resource keeps `cpu: 1` as the number that it was written as.
  return parseQuantity(String(list?.[resource] ?? ''), resource) || undefined;
}

export function sizeIn(requirements: Requirements | undefined, resource: ResourceName): Size {
  return { request: amountIn(requirements?.requests, resource), limit: amountIn(requirements?.limits, resource) };
}

/** Undefined when the spec has no such container. */
export function sizeAt(spec: PodSpec, slot: Slot): Size | undefined {
  const container = containerIn(spec, slot.container);
  return container && sizeIn(container.resources, slot.resource);
}

export function sameSize(a: Size, b: Size): boolean {
  return a.request === b.request && a.limit === b.limit;
}

export function isNear(from: number | undefined, to: number | undefined): boolean {
  return from === undefined || to === undefined ? from === to : Math.abs(to - from) < TOLERANCE * from;
}

/** Leaves the container less than it had, which a first limit does too. */
export function tightens({ from, to }: { from: Size; to: Size }): boolean {
  return (to.request ?? 0) < (from.request ?? 0) || (to.limit ?? Infinity) < (from.limit ?? Infinity);
}

export function toResources(slots: readonly SizedSlot[]): Resources {
  const resources: Resources = {};
  for (const { resource, size } of slots) {
    if (size.request !== undefined) (resources.requests ??= {})[resource] = formatQuantity(size.request, resource);
    if (size.limit !== undefined) (resources.limits ??= {})[resource] = formatQuantity(size.limit, resource);
  }
  return resources;
}

export function toContainerResources(slots: readonly SizedSlot[]): ContainerResources[] {
  return [...groupBy(slots, ({ container }) => container)].map(([name, own]) => ({ name, ...toResources(own) }));
}

/** "app cpu". */
export function slotName({ container, resource }: Slot): string {
  return `${container} ${resource}`;
}

/** "250m", or "250m (limit 1)". */
export function describeSize({ request, limit }: Size, resource: ResourceName): string {
  const requested = request === undefined ? 'none' : formatQuantity(request, resource);
  return limit === undefined ? requested : `${requested} (limit ${formatQuantity(limit, resource)})`;
}
