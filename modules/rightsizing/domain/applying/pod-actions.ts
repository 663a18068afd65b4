// Ways to touch many pods without taking the workload down.
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { isReady, readySince, unreadySince } from '../../../../platform/domain/kubernetes/pods.ts';
import { desiredPods } from '../../../../platform/domain/kubernetes/workloads.ts';
import { MINUTE, parseTime } from '../../../../platform/domain/time.ts';
import type { ResizePods } from './actions.ts';
import { restartsContainers } from './guardrails/disruption.ts';
import { isSettled } from './live.ts';
import type { Pass } from './pass.ts';
import type { Target } from './situation.ts';
import { changeUnderWay } from './state.ts';

const SETTLING_TIME = 30;
/** How long the way back waits for a pod or a node. */
export const POD_WAIT_LIMIT = 5 * MINUTE;

/** All at once, unless that restarts containers: then the pods that serve go one by one. Returns those due now. */
export function resizeGradually(pass: Pass<Target>, resize: Omit<ResizePods, 'kind'>): ResizePods['pods'] {
  const slots = resize.pods.flatMap(({ sizes }) => sizes);
  let { pods } = resize;
  if (restartsContainers(pass.situation, slots)) {
    const waiting = new Set(pods.map(({ pod }) => pod));
    const unsettled = pass.pods.filter(
      (pod) => !waiting.has(pod) && !isSettled(pod, slots) && !wasUnwellBefore(pass, pod),
    );
    const idle = pods.filter(({ pod }) => !isReady(pod));
    pods = idle.length > 0 || unsettled.length > 0 ? idle : pods.slice(0, 1);
  }
  if (pods.length > 0) pass.actions.push({ ...resize, kind: 'resize', pods });
  return pods;
}

/** Evicts one of them, once the workload is whole and has been so for a while. The highest ordinal goes first. */
export function evictNext(pass: Pass<Target>, candidates: readonly Pod[]): void {
  const { workload, object, pods: all } = pass.situation;
  const isWhole =
    pass.pods.length >= desiredPods(workload.kind, object) && !all.some(({ metadata }) => metadata.deletionTimestamp);
  if (!isWhole || pass.pods.some((pod) => !isReady(pod) && !wasUnwellBefore(pass, pod))) return;
  const lastReady = pass.pods.reduce((latest, pod) => Math.max(latest, readySince(pod) ?? 0), 0);
  const [pod] = candidates.toSorted((a, b) => Number(isReady(a)) - Number(isReady(b)) || ordinalOf(b) - ordinalOf(a));
  if (pod && pass.reached(lastReady + (object.spec.minReadySeconds || SETTLING_TIME)))
    pass.actions.push({ kind: 'evict', pod });
}

/** Waiting for such a pod could be for ever. A rollback first gives it time, as it may be one that the rollback mends. */
function wasUnwellBefore(pass: Pass<Target>, pod: Pod): boolean {
  const { restore } = pass.state;
  const began = restore?.since ?? changeUnderWay(pass.state)?.startedAt;
  const since = unreadySince(pod);
  // A pod that has not been started yet may be the successor of one that the agent has just evicted.
  const born = parseTime(pod.metadata.creationTimestamp ?? pass.timestamp);
  if (!began || since === undefined || Math.max(since, born) >= Math.floor(parseTime(began))) return false;
  return !restore || pass.reached(parseTime(began) + POD_WAIT_LIMIT);
}

function ordinalOf({ metadata }: Pod): number {
  return Number(/-(\d+)$/.exec(metadata.name)?.[1] ?? 0);
}
