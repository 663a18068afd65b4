// How a rule would have fared in the last days, in sentences.
import type { ContainerRecommendation, ResourceName, ResourceTrial } from '../../../../generated/models.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { readable } from './amounts.ts';

export interface TrialAccount {
  outcome: 'held' | 'exceeded' | 'untried';
  verdict: string;
  detail: string;
}

const OBSTACLES: Record<NonNullable<ResourceTrial['skipReason']>, string> = {
  'too-little-history': 'Trying the rule on past usage takes three days of it, with an hour of data before the last.',
  'no-recent-usage': 'It did not run in the last days, so there is nothing to try the rule on.',
};

/** A CPU request is meant to be passed now and then. This share of the time is what the default profile aims at. */
const USUAL_CPU_TIME_ABOVE = 0.05;

export function describeTrial(
  { explanation }: ContainerRecommendation,
  resource: ResourceName,
): TrialAccount | undefined {
  const trial = explanation?.trial?.[resource];
  if (!trial) return undefined;
  if (trial.skipReason) return { outcome: 'untried', verdict: 'Not tried', detail: OBSTACLES[trial.skipReason] };

  const { days = 1, request, peak } = trial;
  const period = days === 1 ? 'the last day' : `the last ${days} days`;
  const detail =
    `Computed without ${period}, this rule gives ${readable(request, resource)}. Usage then ` +
    `${describeOverrun(trial, resource)}, and peaked at ${readable(peak, resource)}.`;
  return hasHeld(trial, resource)
    ? { outcome: 'held', verdict: 'Would have held', detail }
    : { outcome: 'exceeded', verdict: 'Would have fallen short', detail };
}

function hasHeld({ timeAbove = 0 }: ResourceTrial, resource: ResourceName): boolean {
  return timeAbove <= (resource === 'cpu' ? USUAL_CPU_TIME_ABOVE : 0);
}

function describeOverrun({ timeAbove = 0, daysAbove = 0 }: ResourceTrial, resource: ResourceName): string {
  if (daysAbove === 0) return 'never passed that';
  if (resource === 'memory') return `passed that on ${countOf(daysAbove, 'day')}`;
  return `was above that ${round(timeAbove * 100, timeAbove < 0.001 ? 2 : 1)}% of the time`;
}
