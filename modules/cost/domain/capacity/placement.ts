// How many nodes of which types one pool needs for its pods.
import type { CapacityNodePool } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import { combine, largestOf, type Size } from './amounts.ts';
import type { InstanceType } from './instance-types.ts';
import { bulkOf, fits, pack, type Lot } from './packing.ts';

export interface Placement {
  nodes: Map<InstanceType, number>;
  /** The nodes that the pods fill, before the pool's minimum. */
  needed: number;
  /** Pods that fit no type. */
  unplaced: number;
}

/** `reserved` is set aside on every node. */
export function place(
  pods: readonly Lot[],
  { pool, types, reserved }: { pool: CapacityNodePool; types: readonly InstanceType[]; reserved: Size },
): Placement {
  const allowed = types.filter((type) => isAllowed(type, pool));
  const usable = allowed.length > 0 ? allowed : types;
  const largest = largestOf(usable.map(({ allocatable }) => allocatable));
  const candidates = usable.map((type) => ({
    type,
    room: combine(type.allocatable, reserved, (has, taken) => has - taken),
    bulk: bulkOf(type.allocatable, largest),
    price: type.hourlyUSD ?? Number.MAX_VALUE,
  }));
  const cheapestFirst = candidates.toSorted((a, b) => a.price - b.price || a.bulk - b.bulk);
  const biggestFirst = cheapestFirst.toSorted((a, b) => b.bulk - a.bulk);

  const nodes = new Map<InstanceType, number>();
  const add = (candidate: { type: InstanceType } | undefined, count: number): void => {
    if (candidate && count > 0) nodes.set(candidate.type, (nodes.get(candidate.type) ?? 0) + count);
  };

  // What the biggest type cannot hold may still suit one of other proportions.
  let [left, needed] = [pods, 0];
  for (const { room } of biggestFirst) {
    const fitting = left.filter((pod) => fits(pod, room));
    if (fitting.length === 0) continue;
    for (const bin of pack(fitting, room, largest)) {
      const cheapest = cheapestFirst.find((candidate) => fits(bin, candidate.room));
      add(cheapest, bin.count);
      needed += bin.count;
    }
    left = left.filter((pod) => !fits(pod, room));
  }

  const unplaced = sumOf(left, ({ count }) => count);
  needed += unplaced;
  add(biggestFirst[0], unplaced);
  add(cheapestFirst[0], (pool.minNodes ?? 0) - needed);
  return { nodes, needed, unplaced };
}

function isAllowed({ instanceType, capacityType }: InstanceType, pool: CapacityNodePool): boolean {
  const permits = (list: string[] | undefined, value = ''): boolean => !list?.length || list.includes(value);
  return permits(pool.instanceTypes, instanceType) && permits(pool.capacityTypes, capacityType);
}
