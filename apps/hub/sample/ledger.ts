import { lockAllClusters } from '../../../db/fleet/workloads.ts';
import type { SampleCluster } from '../../../modules/rightsizing/adapters/sample/fleet.ts';
import { DAYS_OF_HISTORY } from '../../../platform/domain/sample.ts';
import type { Db } from '../../../db/database.ts';
import { firstWorkloadPeriods, insertWorkloadPeriods } from '../../../db/cost/sample.ts';
import { AMOUNT_PER_UNIT } from '../../../platform/domain/quantity.ts';
import { DAY, toDate, toSeconds } from '../../../platform/domain/time.ts';
import type { ResourceName } from '../../../generated/models.ts';
import { readGivenUp } from './resizes.ts';

/** Gives each earlier day the figures of the cluster's first run, and the requests that resizes have since given up. */
export function addWorkloadPeriods(db: Db, cluster: SampleCluster, registeredAt: number): Promise<void> {
  return db.transaction(async (tx) => {
    await lockAllClusters(tx);
    const first = await firstWorkloadPeriods(tx, cluster.name);
    if (first.some(({ started_at }) => toSeconds(started_at) < registeredAt - DAY)) return;

    const givenUp = await readGivenUp(tx, cluster);
    const periods = first.flatMap((period) =>
      Array.from({ length: DAYS_OF_HISTORY }, (_, day) => {
        const end = toSeconds(period.started_at) - day * DAY;
        const toCome = (resource: ResourceName): number =>
          givenUp(period.team, end - DAY / 2, resource) / AMOUNT_PER_UNIT[resource];
        return {
          ...period,
          started_at: toDate(end - DAY),
          ended_at: toDate(end),
          cpu_requested: period.cpu_requested + toCome('cpu'),
          memory_requested: period.memory_requested + toCome('memory'),
        };
      }),
    );
    await insertWorkloadPeriods(tx, periods);
  });
}
