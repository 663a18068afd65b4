// If a memory limit is raised while its container is down, the kubelet (1.34) reports the new limit but leaves the
// cgroup of the pod at the old one, and the OOM kills go on. Only a new pod mends that.
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { containerStatusIn, isRunning } from '../../../../platform/domain/kubernetes/pods.ts';
import { sizeAt, type SizedSlot } from '../../../../platform/domain/kubernetes/sizes.ts';
import type { ResizePods } from './actions.ts';
import { containerKey, exitsOf, wasOomKilled } from './exits.ts';
import type { Restore } from './state.ts';

function raisedContainers(pod: Pod, sizes: readonly SizedSlot[]): string[] {
  const raises = (slot: SizedSlot): boolean => (slot.size.limit ?? 0) > (sizeAt(pod.spec, slot)?.limit ?? Infinity);
  return sizes.filter((slot) => slot.resource === 'memory' && raises(slot)).map(({ container }) => container);
}

export function isDownForRaise(pod: Pod, sizes: readonly SizedSlot[]): boolean {
  return isRunning(pod) && raisedContainers(pod, sizes).some((name) => !containerStatusIn(pod, name)?.state?.running);
}

export function loopsOnKills(pod: Pod, sizes: readonly SizedSlot[]): boolean {
  const wasKilled = raisedContainers(pod, sizes).some((name) => wasOomKilled(containerStatusIn(pod, name)));
  return wasKilled && isDownForRaise(pod, sizes);
}

export function noteRaises(restore: Restore, resizes: ResizePods['pods']): void {
  const raised = resizes.flatMap(({ pod, sizes }) =>
    raisedContainers(pod, sizes).map((name) => ({
      key: containerKey(pod, name),
      exits: exitsOf(containerStatusIn(pod, name)),
    })),
  );
  const others = (restore.raised ?? []).filter(({ key }) => !raised.some((entry) => entry.key === key));
  if (raised.length > 0) restore.raised = [...others, ...raised];
}

/** The status can lag, so a container that looked well when it was resized may have been down already. */
export function diedDuringRaise({ raised = [], slots }: Restore, pod: Pod): boolean {
  return slots.some(({ container }) => {
    const status = containerStatusIn(pod, container);
    const before = raised.find(({ key }) => key === containerKey(pod, container));
    return before !== undefined && exitsOf(status) > before.exits && wasOomKilled(status);
  });
}
