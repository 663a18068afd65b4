import type { ResourceName, ResourceValues } from '../../generated/models.ts';
import type { ResourceList } from '../kubernetes/objects.ts';
import { formatQuantity, parseQuantity } from '../quantity.ts';

/** Zero stands for "not set": to the scheduler they are the same. */
export type Size = Record<ResourceName, number>;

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
