import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { bodyOf, type HubClient } from '../../../../platform/adapters/hub/client.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { isBlocking } from '../../domain/readiness/summary.ts';
import type { ClusterReadiness } from '../../../../generated/models.ts';
import { clustersOf, requireClusters, withHub } from '../../../../platform/cli/connection.ts';
import { remark, show } from '../../../../platform/cli/output.ts';
import { describeReadiness } from './findings.ts';
import type { ReadFlags } from '../../../../platform/cli/options.ts';

export interface DoctorFlags extends ReadFlags {
  recheck?: boolean;
  wait: number;
}

const CALLS_AT_ONCE = 4;
const POLL_MILLISECONDS = 500;

export function doctor(cluster: string | undefined, flags: DoctorFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    if (cluster !== undefined) await requireClusters(hub, [cluster]);
    const names = cluster === undefined ? await clustersOf(hub) : [cluster];
    if (names.length === 0) throw new SetupError('The hub has no cluster yet. Register one with "allot clusters add".');

    const limit = pLimit(CALLS_AT_ONCE);
    if (flags.recheck) {
      await limit.map(names, (name) => bodyOf(hub.POST('/v1/clusters/{cluster}/readiness/recheck', pathOf(name))));
      remark('Checking again. An agent answers at its next pull.');
    }
    const deadline = Date.now() + flags.wait * 1000;
    const items = await limit.map(names, (name) =>
      flags.recheck ? awaitRecheck(hub, name, deadline) : read(hub, name),
    );

    const brief = items.length > 1;
    await show(flags, (cluster === undefined ? undefined : items[0]) ?? { items }, () =>
      items.flatMap((readiness, index) => [...(index > 0 ? [''] : []), ...describeReadiness(readiness, { brief })]),
    );
    if (items.some(({ checks }) => checks.some(isBlocking))) process.exitCode = 1;
  });
}

async function awaitRecheck(hub: HubClient, cluster: string, deadline: number): Promise<ClusterReadiness> {
  for (;;) {
    const readiness = await read(hub, cluster);
    if (readiness.recheckRequestedAt === undefined) return readiness;
    if (Date.now() >= deadline) {
      remark(`Not every check of ${cluster} has run again yet, so some results are older.`);
      return readiness;
    }
    await sleep(POLL_MILLISECONDS);
  }
}

function read(hub: HubClient, cluster: string): Promise<ClusterReadiness> {
  return bodyOf(hub.GET('/v1/clusters/{cluster}/readiness', pathOf(cluster)));
}

function pathOf(cluster: string): { params: { path: { cluster: string } } } {
  return { params: { path: { cluster } } };
}
