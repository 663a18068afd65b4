// Gives the sample fleet a past, through the same code that takes an agent's reports. Every step can be repeated.
import { firstWorkloadPeriods, insertWorkloadPeriods } from '../../../db/cost/workload-periods.ts';
import type { Db } from '../../../db/database.ts';
import { listClusters } from '../../../db/fleet/clusters.ts';
import { lockAllClusters } from '../../../db/fleet/workloads.ts';
import { insertRunTotals, listRunTotals } from '../../../db/rightsizing/run-totals.ts';
import { teamOf } from '../../../db/rightsizing/workloads.ts';
import type { ResourceName } from '../../../generated/models.ts';
import { sampleFleet, type SampleCluster } from '../../../modules/rightsizing/adapters/sample/fleet.ts';
import { pastReports, withResizes } from '../../../modules/rightsizing/adapters/sample/history.ts';
import { sampleNodes } from '../../../modules/rightsizing/adapters/sample/nodes.ts';
import { DEFAULT_RATES, monthlyCost } from '../../../modules/rightsizing/domain/sizing/savings.ts';
import type { RunTotal } from '../../../modules/rightsizing/domain/sizing/trend.ts';
import type { RightsizingHub } from '../../../modules/rightsizing/hub/context.ts';
import { ingestEvents, ingestStatuses } from '../../../modules/rightsizing/hub/sync/reports.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { sumOf } from '../../../platform/domain/collections.ts';
import { AMOUNT_PER_UNIT } from '../../../platform/domain/quantity.ts';
import { DAYS_OF_HISTORY } from '../../../platform/domain/sample.ts';
import { DAY, toSeconds, toDate } from '../../../platform/domain/time.ts';
import { workloadId } from '../../../platform/domain/workload.ts';
import { eachModule, type Hubs } from '../assembly.ts';
import { addSamplePolicies } from './policies.ts';

/** Call it once the first runs have ended, since the past is worked out backwards from their totals. */
export async function addSampleHistory(modules: Hubs): Promise<void> {
  const hub = modules.rightsizing;
  await addSamplePolicies(hub);
  for (const { name, created_at } of await listClusters(hub.db, EVERYTHING)) {
    const cluster = sampleFleet().find((candidate) => candidate.name === name);
    if (!cluster) continue;
    const registeredAt = toSeconds(created_at);
    await addPast(hub, cluster, registeredAt);
    await addWorkloadPeriods(hub.db, withResizes(cluster, registeredAt), registeredAt);
  }
  for (const [module, own] of eachModule(modules)) await module.addSample?.(own);
}

async function addPast(hub: RightsizingHub, cluster: SampleCluster, registeredAt: number): Promise<void> {
  const { name } = cluster;
  const range = { from: registeredAt - DAY, to: registeredAt + DAY };
  const totals = await listRunTotals(hub.db, EVERYTHING, { ...range, cluster: [name] });
  // The earlier totals are stored last, so they mark a past that is complete.
  if (totals.some(({ time }) => time <= range.from)) return;

  const { events, statuses } = pastReports(cluster, registeredAt);
  await ingestStatuses(hub, EVERYTHING, name, { items: statuses, capacity: sampleNodes(cluster, registeredAt) });
  await ingestEvents(hub, EVERYTHING, name, events);
  const latest = new Map(totals.map((total) => [total.team, total]));
  const givenUp = await readGivenUp(hub.db, withResizes(cluster, registeredAt));
  await insertRunTotals(hub.db, earlierTotals([...latest.values()], givenUp, registeredAt));
}

/** Before a workload was resized, what it gave up then was still to be saved. */
function earlierTotals(latest: RunTotal[], givenUp: GivenUp, registeredAt: number): RunTotal[] {
  return Array.from({ length: DAYS_OF_HISTORY }, (_, day) => registeredAt - (day + 1) * DAY).flatMap((time) =>
    latest.map((total) => {
      const savings = (resource: ResourceName): number =>
        total[resource] + monthlyCost(givenUp(total.team, time, resource), resource, DEFAULT_RATES);
      return { ...total, time, cpu: savings('cpu'), memory: savings('memory') };
    }),
  );
}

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

/** The millicores or bytes of requests that a team's resizes gave up after a time. */
export type GivenUp = (team: string, after: number, resource: ResourceName) => number;

/** Each resize halved a workload, so it gave up as much as the workload requests today. */
export async function readGivenUp(db: Db, { name, workloads }: SampleCluster): Promise<GivenUp> {
  const resized = workloads.filter(({ halvedAt }) => halvedAt);
  const teams: (string | undefined)[] = [];
  for (const workload of resized) teams.push(await teamOf(db, workloadId(name, workload)));
  return (team, after, resource) =>
    sumOf(
      resized.filter(({ halvedAt = 0 }, index) => teams[index] === team && halvedAt > after),
      ({ replicas, containers }) => replicas * sumOf(containers, ({ requests }) => requests[resource] ?? 0),
    );
}
