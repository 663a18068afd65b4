import { ReadinessState, type ReadinessCheck, type ReadinessSummary } from '../../generated/models.ts';
import { maxBy } from '../collections.ts';
import { CHECKS } from './catalog.ts';

export type CheckResult = Pick<ReadinessCheck, 'id' | 'status' | 'checkedAt'>;

/** The catalog says what a check gates and who may answer it, whatever a result claims. No result is not passing. */
export function summarizeReadiness(results: Record<ReadinessCheck['source'], CheckResult[]>): ReadinessSummary {
  const checks = CHECKS.map((check) => ({ ...check, result: results[check.source].find(({ id }) => id === check.id) }));
  const blocking = checks.filter(({ severity, result }) => severity === 'blocking' && result?.status !== 'pass');
  const warnings = checks.filter(
    ({ severity, result }) => severity === 'warning' && (result?.status === 'warn' || result?.status === 'fail'),
  );

  let state: ReadinessState = 'Registered';
  for (const next of ReadinessState) {
    if (blocking.some(({ gates }) => gates === next)) break;
    state = next;
  }
  const times = checks.flatMap(({ result }) => result?.checkedAt ?? []);
  return { state, blocking: blocking.length, warnings: warnings.length, checkedAt: maxBy(times, Date.parse) };
}
