// A pod that fits no node never starts. So increases stop at the room on a node, and share it.
import type { ResourceName } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import type { ContainerSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { isSidecar, runningContainers } from '../../../../platform/domain/kubernetes/pods.ts';
import { amountIn, isNear } from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatQuantity, parseQuantity } from '../../../../platform/domain/quantity.ts';
import { holdBack, type Draft } from './draft.ts';
import type { Facts } from './facts.ts';

export function fitNodes(drafts: Draft[], resource: ResourceName, { pod, nodeRoom }: Facts): void {
  const room = parseQuantity(nodeRoom?.requests?.[resource] ?? '', resource);
  if (room === undefined) return;
  const inits = pod.initContainers ?? [];
  const together = [
    runningContainers(pod),
    ...inits.filter((one) => !isSidecar(one)).map((one) => [one, ...inits.filter(isSidecar)]),
  ];
  for (const containers of together) {
    const own = drafts.filter(
      (one) => one.resource === resource && containers.some(({ name }) => name === one.container),
    );
    share(own, requested(containers, resource), room - (amountIn(pod.overhead, resource) ?? 0));
  }
}

function requested(containers: readonly ContainerSpec[], resource: ResourceName): number {
  return sumOf(containers, ({ resources }) => amountIn(resources?.requests, resource) ?? 0);
}

function share(drafts: Draft[], before: number, room: number): void {
  const moveOf = ({ request = 0, from }: Draft): number => request - (from.request ?? 0);
  // Whole cores come first, so that what they cannot take goes to the others.
  const rising = drafts.filter((draft) => moveOf(draft) > 0).sort((a, b) => b.unit - a.unit);
  // What runs today fits, whatever the nodes seem to say.
  const most = room < before || isNear(before, room) ? before : room;
  let wanted = sumOf(rising, moveOf);
  let free = most - before - (sumOf(drafts, moveOf) - wanted);
  if (before + sumOf(drafts, moveOf) <= Math.max(room, before)) return;

  for (const draft of rising) {
    const { container, resource, request = 0, from, unit } = draft;
    const current = from.request ?? 0;
    const fair = current + (free * moveOf(draft)) / wanted;
    const granted = Math.min(request, Math.max(current, Math.floor(fair / unit) * unit));
    wanted -= moveOf(draft);
    free -= granted - current;
    draft.request = granted || undefined;
    if (isNear(granted, request)) continue;
    const [need, left] = [formatQuantity(request, resource), formatQuantity(Math.max(room, 0), resource)];
    const message = `${container} needs ${need} of ${resource}, and its nodes have room for ${left} in one pod.`;
    holdBack(draft, { reason: 'NodeCapacity', message });
  }
}
