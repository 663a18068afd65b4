// Whether a container lacked a resource, and under which values.
import type { Size } from '../../../../platform/domain/kubernetes/sizes.ts';
import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import { endOf, indexAt, timeAt, type PodSeries } from '../../../../platform/domain/series.ts';
import { describe, mean, total } from '../../../../platform/domain/statistics.ts';
import type { Container } from '../../../../platform/domain/workload.ts';
import { RISK_WINDOW } from './profiles.ts';
import type { ContainerUsage } from './usage-source.ts';

/** The tolerance keeps a steady ratio of exactly 0.1 from passing the threshold on float noise. */
const THROTTLED_ABOVE = 0.1 + 1e-9;
/** An hour. A limit that was in force for less is judged only together with the others. */
const STEPS_TO_JUDGE = 12;

/** The largest limit under which it was throttled, with the request of that time. Undefined if it was not. */
export function throttledUnder(container: Container, usage: ContainerUsage): Size | undefined {
  const { throttling } = usage;
  if (!throttling || !(describe(throttling.values('max'))?.max ?? 0)) return undefined;
  const periods = new Map<number | undefined, Size & { steps: number; throttled: number }>();
  for (let index = 0; index < throttling.grid.length; index++) {
    if (throttling.podsAt(index) === 0) continue;
    const time = timeAt(throttling.grid, index);
    const limit = usage.cpuLimit ? millicoresAt(usage.cpuLimit, time) : container.limits.cpu;
    const request = usage.cpuRequest ? millicoresAt(usage.cpuRequest, time) : container.requests.cpu;
    const period = periods.get(limit) ?? { limit, request, steps: 0, throttled: 0 };
    period.steps++;
    period.throttled += throttling.valueAt(index, 'max');
    periods.set(limit, period);
  }
  const isThrottledOverall = (mean(throttling.values('max')) ?? 0) > THROTTLED_ABOVE;
  const worst = [...periods.values()]
    .filter(
      ({ steps, throttled }) => throttled / steps > THROTTLED_ABOVE && (isThrottledOverall || steps >= STEPS_TO_JUDGE),
    )
    .sort((a, b) => (b.limit ?? 0) - (a.limit ?? 0))[0];
  return worst && { request: worst.request, limit: worst.limit };
}

/** In the step in which a value changed, the lower one is to blame. */
function millicoresAt(declared: PodSeries, time: number): number | undefined {
  const index = indexAt(declared.grid, time);
  const values = [index - 1, index].map((step) => declared.valueAt(step, 'max')).filter((value) => value > 0);
  return values.length > 0 ? Math.round(Math.min(...values) * AMOUNT_PER_UNIT.cpu) : undefined;
}

export function wasKilledLately({ oomKills }: ContainerUsage): boolean {
  return oomKills !== undefined && total(oomKills.values('sum', endOf(oomKills.grid) - RISK_WINDOW - 1)) > 0;
}

/** The largest limit at which it was killed. Like a peak, that counts for the whole window. */
export function killedAt({ oomLimit }: ContainerUsage): Size | undefined {
  const limit = describe(oomLimit?.values('max'))?.max;
  return limit ? { limit } : undefined;
}
