import type { SampleCluster, SampleWorkload } from '../../adapters/sample/fleet.ts';
import { DAYS_OF_HISTORY } from '../../adapters/sample/history.ts';
import type { Db } from '../../db/database.ts';
import { teamOf } from '../../db/rightsizing/workloads.ts';
import { firstWorkloadPeriods, insertWorkloadPeriods } from '../../db/sample/past.ts';
import { lockAllClusters } from '../../db/teams/assignment.ts';
import { sumOf } from '../../domain/collections.ts';
import { AMOUNT_PER_UNIT } from '../../domain/quantity.ts';
import { workloadId } from '../../domain/rightsizing/workload.ts';
import { DAY, toDate, toSeconds } from '../../domain/time.ts';
import type { ResourceName } from '../../generated/models.ts';

/** Gives each earlier day the figures of the cluster's first run, and the requests that resizes have since given up. */
export function addWorkloadPeriods(db: Db, cluster: SampleCluster, registeredAt: number): Promise<void> {
  return db.transaction(async (tx) => {
    await lockAllClusters(tx);
    const first = await firstWorkloadPeriods(tx, cluster.name);
    if (first.some(({ started_at }) => toSeconds(started_at) < registeredAt - DAY)) return;

    const resized: (SampleWorkload & { team?: string })[] = [];
    for (const workload of cluster.workloads.filter(({ halvedAt }) => halvedAt)) {
      resized.push({ ...workload, team: await teamOf(tx, workloadId(cluster.name, workload)) });
    }
    const periods = first.flatMap((period) =>
      Array.from({ length: DAYS_OF_HISTORY }, (_, day) => {
        const end = toSeconds(period.started_at) - day * DAY;
        const toCome = resized.filter(({ team, halvedAt = 0 }) => team === period.team && halvedAt > end - DAY / 2);
        return {
          ...period,
          started_at: toDate(end - DAY),
          ended_at: toDate(end),
          cpu_requested: period.cpu_requested + sumOf(toCome, (one) => requestOf(one, 'cpu')),
          memory_requested: period.memory_requested + sumOf(toCome, (one) => requestOf(one, 'memory')),
        };
      }),
    );
    await insertWorkloadPeriods(tx, periods);
  });
}

function requestOf({ replicas, containers }: SampleWorkload, resource: ResourceName): number {
  return (replicas * sumOf(containers, ({ requests }) => requests[resource] ?? 0)) / AMOUNT_PER_UNIT[resource];
}
