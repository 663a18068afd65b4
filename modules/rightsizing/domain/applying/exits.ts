import type { ContainerState, ContainerStatus, Pod } from '../../../../platform/domain/kubernetes/objects.ts';

/** Tells a container from the one of the same name in a StatefulSet's next pod. */
export function containerKey({ metadata }: Pod, container: string): string {
  return `${metadata.uid ?? metadata.name}/${container}`;
}

/** A Job's container that is OOM-killed is never restarted, so its restart count does not show it. */
export function exitsOf(status: ContainerStatus | undefined): number {
  return (status?.restartCount ?? 0) + Number(status?.state?.terminated?.reason === 'OOMKilled');
}

export function lastExit(status: ContainerStatus | undefined): ContainerState['terminated'] {
  return status?.state?.terminated ?? status?.lastState?.terminated;
}

export function wasOomKilled(status: ContainerStatus | undefined): boolean {
  return lastExit(status)?.reason === 'OOMKilled';
}
