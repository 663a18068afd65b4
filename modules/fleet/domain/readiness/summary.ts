import {
  ReadinessState,
  type ClusterReadiness,
  type ReadinessCheck,
  type ReadinessSummary,
} from '../../../../generated/models.ts';
import { maxBy } from '../../../../platform/domain/collections.ts';
import { CHECKS } from './catalog.ts';

export type Assessment = Pick<ClusterReadiness, 'state' | 'checkedAt' | 'summary' | 'nextState' | 'checks'> & {
  blockedBy: string[];
};

const NO_RESULT = { hub: 'The hub has not run this check yet.', agent: 'The agent has not reported this check.' };

/**
 * The catalog says what a check gates and who may answer it, whatever a result claims. One without a result does not
 * pass, and has been unknown `since` that time.
 */
export function assessReadiness(
  results: Record<ReadinessCheck['source'], ReadinessCheck[]>,
  since: string,
): Assessment {
  const checks = CHECKS.map((definition): ReadinessCheck => {
    const result = results[definition.source].find(({ id }) => id === definition.id);
    return { status: 'unknown', message: NO_RESULT[definition.source], checkedAt: since, ...result, ...definition };
  });
  const blocking = checks.filter(isBlocking);
  const warnings = checks.filter(({ severity, status }) => severity === 'warning' && ['warn', 'fail'].includes(status));
  const unknown = checks.filter(({ status }) => status === 'unknown');

  const nextState = ReadinessState.find((state) => blocking.some(({ gates }) => gates === state));
  const reached = nextState ? ReadinessState.slice(0, ReadinessState.indexOf(nextState)) : ReadinessState;
  return {
    state: reached.at(-1) ?? 'Registered',
    nextState,
    blockedBy: blocking.filter(({ gates }) => gates === nextState).map(({ id }) => id),
    summary: { blocking: blocking.length, warnings: warnings.length, unknown: unknown.length },
    checkedAt: maxBy(checks, ({ checkedAt }) => Date.parse(checkedAt))?.checkedAt,
    checks,
  };
}

export function summaryOf({ state, summary: { blocking, warnings }, checkedAt }: Assessment): ReadinessSummary {
  return { state, blocking, warnings, checkedAt };
}

export function isBlocking({ severity, status }: ReadinessCheck): boolean {
  return severity === 'blocking' && status !== 'pass';
}
