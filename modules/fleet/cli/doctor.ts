import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { ClusterReadiness, ReadinessCheck } from '../../../generated/models.ts';
import { bodyOf, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { clustersOf, requireClusters, withHub } from '../../../platform/cli/connection.ts';
import type { ReadFlags } from '../../../platform/cli/options.ts';
import { indented, remark, show } from '../../../platform/cli/output.ts';
import { plainTable } from '../../../platform/cli/table.ts';
import { groupBy } from '../../../platform/domain/collections.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { countOf, listSome } from '../../../platform/domain/text.ts';
import { isBlocking } from '../domain/readiness/summary.ts';

export interface DoctorFlags extends ReadFlags {
  recheck?: boolean;
  wait: number;
}

const CALLS_AT_ONCE = 4;
const POLL_MILLISECONDS = 500;

const COLUMNS = [{ title: 'Status' }, { title: 'Check' }, { title: 'Severity' }, { title: 'Finding' }];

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

function needsAttention(check: ReadinessCheck): boolean {
  return isBlocking(check) || check.status === 'fail' || check.status === 'warn';
}

/** The verdict comes last, where a terminal still shows it. */
function describeReadiness(readiness: ClusterReadiness, { brief }: { brief: boolean }): string[] {
  const shown = brief ? readiness.checks.filter(needsAttention) : readiness.checks;
  const rows = shown.map(({ status, id, severity, message }) => [
    status === 'pass' ? status : status.toUpperCase(),
    id,
    severity,
    message.replace(/\s+/g, ' '),
  ]);
  return [
    `Cluster ${readiness.cluster}`,
    ...(rows.length > 0 ? [plainTable(COLUMNS, rows)] : []),
    ...describeRemedies(readiness.checks),
    '',
    verdictOf(readiness),
  ];
}

/** One remedy often mends many checks, and is then given once. */
function describeRemedies(checks: readonly ReadinessCheck[]): string[] {
  const byRemedy = groupBy(checks.filter(needsAttention), ({ remediation = '' }) => remediation.trimEnd());
  return [...byRemedy].flatMap(([remedy, mended]) =>
    remedy ? ['', `To fix ${listSome(mended.map(({ id }) => id))}:`, ...indented([remedy])] : [],
  );
}

function verdictOf({ cluster, state, nextState, blockedBy = [], checks, summary }: ClusterReadiness): string {
  const passing = checks.filter(({ status }) => status === 'pass').length;
  const counts = `${passing} of ${checks.length} checks pass, ${checks.filter(isBlocking).length} blocking`;
  const next = nextState ? ` ${nextState} needs ${listSome(blockedBy)}.` : '';
  return `${cluster} is ${state}: ${counts}, ${countOf(summary.warnings, 'warning')}.${next}`;
}
