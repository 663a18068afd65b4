// A broken exporter looks like a cluster that lost most of its workloads. Believe that only once it has lasted.
import { MINUTE } from '../../../../platform/domain/time.ts';
import { hasRequests, type Workload } from '../../../../platform/domain/workload.ts';

export const DROP_MUST_LAST = 30 * MINUTE;
const SMALLEST_GUARDED = 10;

export interface InventoryCounts {
  workloads: number;
  withRequests: number;
}

export function countInventory(results: readonly { workload: Workload }[]): InventoryCounts {
  return { workloads: results.length, withRequests: results.filter(({ workload }) => hasRequests(workload)).length };
}

/** What fell to under half, in words; undefined when nothing did. */
export function describeDrop(previous: InventoryCounts, found: InventoryCounts): string | undefined {
  const dropped = (key: keyof InventoryCounts): boolean =>
    previous[key] >= SMALLEST_GUARDED && found[key] < previous[key] / 2;
  if (dropped('workloads')) return `${found.workloads} workloads were found where there were ${previous.workloads}`;
  if (dropped('withRequests'))
    return `${found.withRequests} workloads have requests where ${previous.withRequests} had`;
  return undefined;
}
