import { getOrCreate } from '../../../../platform/domain/collections.ts';
import type { ContainerSpec, PodSpec, ResourceList } from '../../../../platform/domain/kubernetes/objects.ts';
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

/** The lists that the patch names, whole, as a strategic merge would leave them. */
export function mergeContainers(spec: PodSpec, patch: ContainersPatch): Partial<PodSpec> {
  const merged = (values: ResourceList | undefined, changes: Values | undefined): ResourceList | undefined => {
    const entries = Object.entries({ ...values, ...changes }).filter(([, value]) => value !== null);
    return entries.length > 0 ? (Object.fromEntries(entries) as ResourceList) : undefined;
  };
  const lists = (['containers', 'initContainers'] as const).filter((list) => patch[list]);
  const patched = (container: ContainerSpec): ContainerSpec => {
    const changes = lists.flatMap((list) => patch[list] ?? []).find(({ name }) => name === container.name)?.resources;
    if (!changes) return container;
    const { requests, limits, ...others } = container.resources ?? {};
    const resources = {
      ...others,
      requests: merged(requests, changes.requests),
      limits: merged(limits, changes.limits),
    };
    return { ...container, resources };
  };
  return Object.fromEntries(lists.map((list) => [list, spec[list]?.map(patched)]));
}
