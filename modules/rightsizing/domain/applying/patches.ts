import { getOrCreate } from '../../../../platform/domain/collections.ts';
import type { PodSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { listHolding } from '../../../../platform/domain/kubernetes/pods.ts';
import type { SizedSlot } from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatQuantity } from '../../../../platform/domain/quantity.ts';

type Values = Record<string, string | null>;

interface ContainerPatch {
  name: string;
  resources: { requests?: Values; limits?: Values };
}

export type ContainersPatch = Partial<Record<'containers' | 'initContainers', ContainerPatch[]>>;

/** What stands for a request and a limit that are not set. A running pod can lose neither, but a request may be zero. */
const UNSET = {
  omit: { requests: undefined, limits: undefined },
  remove: { requests: null, limits: null },
  resize: { requests: '0', limits: undefined },
};

/** The part of a pod spec that sets these sizes and nothing else, for a strategic merge or a server-side apply. */
export function containersPatch(
  spec: PodSpec,
  sizes: readonly SizedSlot[],
  unset: keyof typeof UNSET,
): ContainersPatch {
  const containers = new Map<string, ContainerPatch>();
  for (const { container: name, resource, size } of sizes) {
    const { resources } = getOrCreate(containers, name, (): ContainerPatch => ({ name, resources: {} }));
    for (const [list, amount] of [
      ['requests', size.request],
      ['limits', size.limit],
    ] as const) {
      const value = amount === undefined ? UNSET[unset][list] : formatQuantity(amount, resource);
      if (value !== undefined) (resources[list] ??= {})[resource] = value;
    }
  }
  const patch: ContainersPatch = {};
  for (const container of containers.values()) (patch[listHolding(spec, container.name)] ??= []).push(container);
  return patch;
}
