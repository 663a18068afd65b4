import type { ResourceName, ResourceValues } from '../../../../generated/models.ts';
import type { ResourceList } from '../../../../platform/domain/kubernetes/objects.ts';
import { formatQuantity, parseQuantity } from '../../../../platform/domain/quantity.ts';

/** Zero stands for "not set": to the scheduler they are the same. */
export type Size = Record<ResourceName, number>;

export const NO_SIZE: Readonly<Size> = { cpu: 0, memory: 0 };

export function amountsIn(list: ResourceList = {}): Size {
  return { cpu: parseQuantity(list.cpu ?? '', 'cpu') ?? 0, memory: parseQuantity(list.memory ?? '', 'memory') ?? 0 };
}

/** One spelling for each amount, so that `0.5` and `500m` make one group. */
export function valuesOf({ cpu, memory }: Size): ResourceValues | undefined {
  if (cpu === 0 && memory === 0) return undefined;
  return {
    cpu: cpu > 0 ? formatQuantity(cpu, 'cpu') : undefined,
    memory: memory > 0 ? formatQuantity(memory, 'memory') : undefined,
  };
}

export function combine(a: Size, b: Size, operation: (a: number, b: number) => number): Size {
  return { cpu: operation(a.cpu, b.cpu), memory: operation(a.memory, b.memory) };
}

export function plus(a: Size, b: Size): Size {
  return { cpu: a.cpu + b.cpu, memory: a.memory + b.memory };
}

export function sumSizes(sizes: readonly Size[]): Size {
  return sizes.reduce(plus, NO_SIZE);
}

/** Of each resource by itself. */
export function largestOf(sizes: readonly Size[]): Size {
  return sizes.reduce((a, b) => combine(a, b, Math.max), NO_SIZE);
}
