import type { ReadinessCheck } from '../../../../generated/models.ts';
import { formatTime } from '../../../../platform/domain/time.ts';
import { CHECKS, type CheckDefinition, type HubCheckId } from './catalog.ts';

const LONGEST_MESSAGE = 2048;

export type Remedy = Required<Pick<ReadinessCheck, 'remediation' | 'remediationType'>>;

/** What a check found. The catalog's severity decides whether a problem fails or only warns. */
export interface Finding extends Partial<Remedy>, Pick<ReadinessCheck, 'message' | 'details'> {
  outcome: 'pass' | 'problem' | 'unknown';
}

export type Findings = Partial<Record<HubCheckId, Finding>>;

export function pass(message: string): Finding {
  return { outcome: 'pass', message };
}

export function unknown(message: string): Finding {
  return { outcome: 'unknown', message };
}

export function problem(message: string, remedy: Remedy, details?: Finding['details']): Finding {
  return { outcome: 'problem', message, ...remedy, details };
}

export function advice(remediation: string): Remedy {
  return { remediation, remediationType: 'text' };
}

export function command(remediation: string): Remedy {
  return { remediation, remediationType: 'command' };
}

/** In the order of the catalog. */
export function toChecks(findings: Findings, time: number): ReadinessCheck[] {
  const byId: Partial<Record<string, Finding>> = findings;
  return CHECKS.flatMap((definition) => {
    const finding = byId[definition.id];
    return finding ? [toCheck(definition, finding, time)] : [];
  });
}

export function toCheck(
  definition: CheckDefinition,
  { outcome, message, ...rest }: Finding,
  time: number,
): ReadinessCheck {
  const onProblem = definition.severity === 'blocking' ? 'fail' : 'warn';
  const status = outcome === 'problem' ? onProblem : outcome;
  // A cut may fall inside a character, and half of one cannot be stored.
  const shortened = message.slice(0, LONGEST_MESSAGE).replace(/\p{Cs}/gu, '');
  return { ...definition, ...rest, status, message: shortened, checkedAt: formatTime(time) };
}
