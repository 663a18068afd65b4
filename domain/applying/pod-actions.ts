// Ways to touch many pods without taking the workload down.
import type { Pod } from '../kubernetes/objects.ts';
import { isReady, readySince } from '../kubernetes/pods.ts';
import { desiredPods } from '../kubernetes/workloads.ts';
import type { ResizePods } from './actions.ts';
import { restartsContainers } from './guardrails/disruption.ts';
import { isSettled } from './live.ts';
import type { Pass } from './pass.ts';
import type { Target } from './situation.ts';

const SETTLING_TIME = 30;

/** All at once, unless that restarts containers: then the pods that serve go one by one. */
export function resizeGradually(pass: Pass<Target>, resize: Omit<ResizePods, 'kind'>): void {
  const slots = resize.pods.flatMap(({ sizes }) => sizes);
  let { pods } = resize;
  if (restartsContainers(pass.situation, slots)) {
    const waiting = new Set(pods.map(({ pod }) => pod));
    const unsettled = pass.pods.filter((pod) => !waiting.has(pod) && !isSettled(pod, slots));
    const idle = pods.filter(({ pod }) => !isReady(pod));
    pods = idle.length > 0 || unsettled.length > 0 ? idle : pods.slice(0, 1);
  }
  if (pods.length > 0) pass.actions.push({ ...resize, kind: 'resize', pods });
}

/** Evicts one of them, once the workload is whole and has been so for a while. The highest ordinal goes first. */
export function evictNext(pass: Pass<Target>, candidates: readonly Pod[], toleratedUnready = 0): void {
  const { workload, object, pods: all } = pass.situation;
  const isWhole =
    pass.pods.length >= desiredPods(workload.kind, object) && !all.some(({ metadata }) => metadata.deletionTimestamp);
  if (!isWhole || pass.pods.filter((pod) => !isReady(pod)).length > toleratedUnready) return;
  const lastReady = pass.pods.reduce((latest, pod) => Math.max(latest, readySince(pod) ?? 0), 0);
  const [pod] = candidates.toSorted((a, b) => Number(isReady(a)) - Number(isReady(b)) || ordinalOf(b) - ordinalOf(a));
  if (pod && pass.reached(lastReady + (object.spec.minReadySeconds || SETTLING_TIME)))
    pass.actions.push({ kind: 'evict', pod });
}

function ordinalOf({ metadata }: Pod): number {
  return Number(/-(\d+)$/.exec(metadata.name)?.[1] ?? 0);
}
