import type { SampleCluster } from '../../../modules/rightsizing/adapters/sample/fleet.ts';
import type { Db } from '../../../db/database.ts';
import { teamOf } from '../../../db/rightsizing/workloads.ts';
import { sumOf } from '../../../platform/domain/collections.ts';
import { workloadId } from '../../../platform/domain/workload.ts';
import type { ResourceName } from '../../../generated/models.ts';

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
