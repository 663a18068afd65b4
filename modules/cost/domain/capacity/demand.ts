// What pods request now, and what they would with every recommendation applied.
import { ResourceName, type CapacityPodGroup, type ResourceValues } from '../../../../generated/models.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { amountsIn, combine, largestOf, NO_SIZE, plus, sumSizes, type Size } from './amounts.ts';
import type { Lot } from './packing.ts';

/** By `workloadKey`, then by container. */
export type RecommendedRequests = ReadonlyMap<string, ReadonlyMap<string, ResourceValues>>;

/** The sizes are those of one pod. */
export interface Demand {
  group: CapacityPodGroup;
  now: Size;
  after: Size;
  /** The key of the workload, if its recommendation changes a request. */
  changedBy?: string;
}

export function demandOf(group: CapacityPodGroup, recommended: RecommendedRequests): Demand {
  const key = group.workload && workloadKey(group.workload);
  const advice = key === undefined ? undefined : recommended.get(key);
  let [now, after, isChanged] = [NO_SIZE, NO_SIZE, false];
  for (const { name, requests } of group.containers) {
    const current = amountsIn(requests);
    const wanted = advice?.has(name) ? amountsIn({ ...requests, ...advice.get(name) }) : current;
    isChanged ||= ResourceName.some((resource) => wanted[resource] !== current[resource]);
    [now, after] = [plus(now, current), plus(after, wanted)];
  }
  const [floor, overhead] = [amountsIn(group.initRequests), amountsIn(group.overhead)];
  const ofPod = (containers: Size): Size => plus(combine(containers, floor, Math.max), overhead);
  return { group, now: ofPod(now), after: ofPod(after), changedBy: isChanged ? key : undefined };
}

export function totalOf(demands: readonly Demand[], when: 'now' | 'after'): Size {
  return sumSizes(
    demands.map(({ [when]: size, group: { count } }) => ({ cpu: size.cpu * count, memory: size.memory * count })),
  );
}

/** What each node must set aside: the largest pod of each DaemonSet. */
export function daemonSetOverhead(demands: readonly Demand[]): Size {
  const nameOf = ({ group }: Demand): unknown => {
    const owner = group.owner ?? group.workload;
    return owner ? `${owner.namespace ?? ''}/${owner.name}` : group;
  };
  const daemons = demands.filter(({ group }) => group.daemonSet);
  return sumSizes([...groupBy(daemons, nameOf).values()].map((pods) => largestOf(pods.map(({ after }) => after))));
}

export function podsToPlace(demands: readonly Demand[]): Lot[] {
  return demands.filter(({ group }) => !group.daemonSet).map(({ after, group }) => ({ ...after, count: group.count }));
}
