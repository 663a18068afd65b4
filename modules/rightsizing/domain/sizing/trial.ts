// A recommendation's own evidence: the same rule, kept from seeing the last days, and held against them.
import type { ResourceTrial } from '../../../../generated/models.ts';
import { formatQuantity } from '../../../../platform/domain/quantity.ts';
import { roundUp } from '../../../../platform/domain/rounding.ts';
import { describe } from '../../../../platform/domain/statistics.ts';
import { DAY } from '../../../../platform/domain/time.ts';
import { RESOURCE_RULES } from '../planning/draft.ts';
import type { Decision } from '../planning/plan.ts';
import { needOf, SAMPLES_TO_SHRINK } from './demand.ts';
import type { Evidence } from './evidence.ts';
import { ageOf, overrunOf, peakOf, samplesOf, STEPS_PER_DAY } from './history.ts';
import type { ProfileRules } from './profiles.ts';

/** The last third of the history is held out, in whole days, so the shortest that can be tried is three days. */
const HELD_OUT = { parts: 3, mostDays: 7 };

/** Undefined without any usage. */
export function tryOnLastDays(
  evidence: Evidence,
  { resource, limitRule }: Decision,
  rules: ProfileRules,
): ResourceTrial | undefined {
  const history = evidence.history[resource];
  const age = ageOf(history);
  if (age === 0) return undefined;
  const days = Math.min(HELD_OUT.mostDays, Math.floor(age / DAY / HELD_OUT.parts));
  if (days === 0) return { skipReason: 'too-little-history' };

  const cut = history.length - days * STEPS_PER_DAY;
  const [earlier, heldOut] = [history.subarray(0, cut), history.subarray(cut)];
  const peak = peakOf(heldOut);
  if (peak === undefined) return { skipReason: 'no-recent-usage' };

  const statistics = describe(samplesOf(earlier));
  if (!statistics || statistics.count < SAMPLES_TO_SHRINK) return { skipReason: 'too-little-history' };
  const need = needOf({ history: earlier, statistics }, resource, rules);
  const request = Math.max(
    RESOURCE_RULES[resource].minimum,
    limitRule === 'equals request' ? need.limit : need.request,
  );

  const { steps, stepsAbove, daysAbove } = overrunOf(heldOut, request);
  return {
    days,
    request: formatQuantity(request, resource),
    peak: formatQuantity(roundUp(peak, 1), resource),
    timeAbove: roundUp((stepsAbove / steps) * 10_000, 1) / 10_000,
    daysAbove,
  };
}
