// The adaptive strategy reserves about as much as a plain percentile or peak would, but moves the room to where it
// prevents the most overruns. docs/performance.md says how the constants were chosen, and what they achieve.
import type { ResourceName } from '../../../../generated/models.ts';
import { maxBy } from '../../../../platform/domain/collections.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { clamp, roundUp } from '../../../../platform/domain/rounding.ts';
import { describe } from '../../../../platform/domain/statistics.ts';
import { DAY, formatDuration } from '../../../../platform/domain/time.ts';
import { estimateByPercentile, percentileName, type Estimate, type Observed } from './estimate.ts';
import { ageOf, daysOf, lastOf, peakOf, samplesOf, type History } from './history.ts';
import type { ProfileRules } from './profiles.ts';

/** What counts as recent, and how far growth is projected. A whole week, so that no weekday outweighs another. */
const WEEK = 7 * DAY;

/** What it is worth to cover a fifth of the time above the profile's percentile, such as from p95 to p96. */
const CPU_WORTH = { share: 0.01, millicores: 10 };
/** Below a steep tail lies a cheap request that leaves most of the demand unmet. It stays this near the profile's. */
const CPU_LEAST_SHARE = 0.85;
const CPU_CANDIDATES = 20;
/** Most containers are this small, and the usual step of 5m would be a margin of its own for them. */
const CPU_EXACT_BELOW = 100;

/** At this size a container gets the profile's margin. At four times the size it gets half of it. */
const MARGIN_PIVOT: Record<ResourceName, number> = { cpu: 5, memory: 704 * MIB };
/** Memory that is all bursts gets this many times the margin of steady memory. */
const BURSTY_FACTOR = 3.25;
/** A peak says less of next week the fewer days it is from. With no history at all, the margin is this much wider. */
const SHORT_HISTORY_EXTRA = 0.3;
const MEMORY_LEAST_FACTOR = 0.5;

const GROWTH_DAYS = { least: 7, most: 14 };
/** Growth is the slope that this share of all pairs of days reach, which neither a spike nor one step can fake. */
const GROWTH_AGREEMENT = 2 / 3;

type Base = Pick<Estimate, 'statistic' | 'base'>;

export function estimateAdaptively(observed: Observed, resource: ResourceName, rules: ProfileRules): Estimate {
  return resource === 'cpu' ? estimateCpu(observed, rules) : estimateMemory(observed, rules);
}

function estimateCpu(observed: Observed, { cpu }: ProfileRules): Estimate {
  const { statistic, base } = chooseCpuBase(observed, cpu.percentile);
  return {
    statistic,
    base,
    margin: marginOf(cpu.margin, sizeFactor(Math.max(base, MARGIN_PIVOT.cpu), 'cpu')),
    roundTo: base < CPU_EXACT_BELOW ? 1 : undefined,
    growth: growthOf(observed.history, (day) => describe(samplesOf(day))?.quantile(0.5)),
  };
}

/** The percentile with the best balance of CPU reserved and time above it, from twice the profile's tail to none. */
function chooseCpuBase({ history, statistics }: Observed, percentile: number): Base {
  const usual = statistics.quantile(percentile);
  const lastDay = describe(samplesOf(lastOf(history, DAY)))?.quantile(Math.min(0.5, percentile)) ?? 0;
  const floor: Base =
    lastDay > usual * CPU_LEAST_SHARE
      ? { statistic: `${percentileName(Math.min(0.5, percentile))}[${formatDuration(DAY)}]`, base: lastDay }
      : { statistic: `${CPU_LEAST_SHARE}*${percentileName(percentile)}`, base: usual * CPU_LEAST_SHARE };

  const lastWeekTwice = describe(samplesOf(history, lastOf(history, WEEK))) ?? statistics;
  const worthOfTail = 5 * (usual * CPU_WORTH.share + CPU_WORTH.millicores);
  // From the lowest up, since each quantile is then found among the few values above the one before.
  const candidates = Array.from({ length: CPU_CANDIDATES + 1 }, (_, index) => {
    const tails = (2 * (CPU_CANDIDATES - index)) / CPU_CANDIDATES;
    const rank = Math.max(0, 1 - tails * (1 - percentile));
    const base = lastWeekTwice.quantile(rank);
    const choice = base < floor.base ? floor : { statistic: percentileName(rank), base };
    return { choice, cost: choice.base + tails * worthOfTail };
  });
  return maxBy(candidates.reverse(), ({ cost }) => -cost)?.choice ?? floor;
}

/** Memory starts from the same peak as ever, since too little of it kills. Only what comes on top adapts. */
function estimateMemory(observed: Observed, rules: ProfileRules): Estimate {
  const { history, statistics } = observed;
  const { statistic, base, margin } = estimateByPercentile(observed, 'memory', rules);
  const size = Math.max(base, MIB);
  const recentPeak = peakOf(lastOf(history, WEEK)) ?? base;
  const burstiness = clamp((recentPeak - statistics.quantile(0.5)) / size, 0, 1);
  const unseen = Math.max(0, 1 - ageOf(history) / WEEK);
  const factor =
    sizeFactor(size, 'memory') * (1 + (BURSTY_FACTOR - 1) * burstiness) * (1 + SHORT_HISTORY_EXTRA * unseen);
  return {
    statistic,
    base,
    margin: marginOf(margin, Math.max(factor, MEMORY_LEAST_FACTOR)),
    growth: growthOf(history, peakOf),
    burstiness,
  };
}

/** Usage is a sum of many small demands, so its swings grow with the square root of its size. */
function sizeFactor(size: number, resource: ResourceName): number {
  return Math.sqrt(MARGIN_PIVOT[resource] / size);
}

/** In tenths of a per cent, so that the explanation can state it exactly. */
function marginOf(profileMargin: number, factor: number): number {
  return roundUp(profileMargin * factor * 1000, 1) / 1000;
}

/** How much a daily measure will have risen in a week, if it has been rising. */
function growthOf(history: History, measure: (day: History) => number | undefined): number | undefined {
  const points = daysOf(lastOf(history, GROWTH_DAYS.most * DAY)).flatMap((steps, day) => {
    const value = measure(steps);
    return value === undefined ? [] : { day, value };
  });
  if (points.length < GROWTH_DAYS.least) return undefined;
  const slopes = points.flatMap((later, index) =>
    points.slice(0, index).map((earlier) => (later.value - earlier.value) / (later.day - earlier.day)),
  );
  const growth = (describe(Float64Array.from(slopes))?.quantile(1 - GROWTH_AGREEMENT) ?? 0) * (WEEK / DAY);
  return growth >= 1 ? growth : undefined;
}
