import type { ResourceExplanation } from '../../../../generated/models.ts';
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { formatOptionalQuantity } from '../../../../platform/domain/quantity.ts';
import { round, roundUp } from '../../../../platform/domain/rounding.ts';
import { RESOURCE_RULES } from '../planning/draft.ts';
import type { Decision } from '../planning/plan.ts';
import type { Need } from './demand.ts';
import { statisticOf } from './estimate.ts';
import type { Evidence } from './evidence.ts';
import type { ProfileRules } from './profiles.ts';

export function explain(
  { resource, notes, limitRule, jvm }: Decision,
  evidence: Evidence,
  need: Need | undefined,
  rules: ProfileRules,
): ResourceExplanation {
  const statistics = evidence.statistics[resource];
  const print = (amount: number | undefined): string | undefined =>
    formatOptionalQuantity(amount === undefined ? undefined : roundUp(amount, 1), resource);
  return {
    statistic: need?.statistic ?? statisticOf(resource, rules),
    observed: {
      p50: print(statistics?.quantile(0.5)),
      p95: print(statistics?.quantile(0.95)),
      p99: print(statistics?.quantile(0.99)),
      max: print(statistics?.max),
    },
    base: print(need?.base),
    margin: need?.margin ?? rules[resource].margin,
    burstiness: need?.burstiness && round(need.burstiness, 2),
    growth: print(need?.growth),
    roundedTo: print(need?.roundTo ?? RESOURCE_RULES[resource].roundTo),
    limitRule,
    notes: unlessEmpty(notes),
    jvm,
  };
}
