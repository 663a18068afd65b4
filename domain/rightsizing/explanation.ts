import type { ResourceExplanation } from '../../generated/models.ts';
import { formatOptionalQuantity } from '../quantity.ts';
import { round, roundUp } from '../rounding.ts';
import type { LimitDecision } from './limits.ts';
import { RESOURCE_RULES, type Sizing } from './requests.ts';
import type { Statistics } from './statistics.ts';

export function explain(sizing: Sizing, limit: LimitDecision, statistics: Statistics | undefined): ResourceExplanation {
  const print = (amount: number | undefined): string | undefined =>
    formatOptionalQuantity(amount === undefined ? undefined : roundUp(amount, 1), sizing.resource);
  return {
    statistic: sizing.statistic,
    observed: {
      p50: print(statistics?.quantile(0.5)),
      p95: print(statistics?.quantile(0.95)),
      p99: print(statistics?.quantile(0.99)),
      max: print(statistics?.max),
    },
    base: print(sizing.base),
    margin: sizing.margin,
    burstiness: sizing.burstiness && round(sizing.burstiness, 2),
    growth: print(sizing.growth),
    roundedTo: print(RESOURCE_RULES[sizing.resource].roundTo),
    limitRule: limit.rule,
    notes: sizing.notes.length > 0 ? sizing.notes : undefined,
    jvm: sizing.heap?.explain(limit.limit),
  };
}
