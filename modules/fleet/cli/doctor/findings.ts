import { groupBy } from '../../../../platform/domain/collections.ts';
import { isBlocking } from '../../domain/readiness/summary.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import type { ClusterReadiness, ReadinessCheck } from '../../../../generated/models.ts';
import { indented } from '../../../../platform/cli/output.ts';
import { plainTable } from '../../../../platform/cli/table.ts';

const COLUMNS = [{ title: 'Status' }, { title: 'Check' }, { title: 'Severity' }, { title: 'Finding' }];

function needsAttention(check: ReadinessCheck): boolean {
  return isBlocking(check) || check.status === 'fail' || check.status === 'warn';
}

/** The verdict comes last, where a terminal still shows it. */
export function describeReadiness(readiness: ClusterReadiness, { brief }: { brief: boolean }): string[] {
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
