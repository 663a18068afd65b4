// CPU at start-up: a container's first quarter of an hour, beside its second.
import type { StartupCPU } from '../../../../generated/models.ts';
import { AMOUNT_PER_UNIT, formatQuantity } from '../../../../platform/domain/quantity.ts';
import { roundUp } from '../../../../platform/domain/rounding.ts';
import { describe } from '../../../../platform/domain/statistics.ts';
import { peakOf, type History } from './history.ts';
import { STEPS_OF_A_START, type Start } from './usage-source.ts';

/** The longest boost, wherever in a step it begins. */
const OPENING_STEPS = STEPS_OF_A_START / 2;
/** One start may have met a peak of load. */
const LEAST_STARTS = 2;
const MARKED = { times: 2, millicores: 50 };

function peakIn(cores: readonly number[]): number | undefined {
  return peakOf(Float64Array.from(cores, (value) => value * AMOUNT_PER_UNIT.cpu));
}

/** Only the runs that lasted long enough to settle. */
function phasesOf(starts: readonly Start[]): { peak: number; settled: number }[] {
  return starts.flatMap(({ cpu }) => {
    const [peak, settled] = [peakIn(cpu.slice(0, OPENING_STEPS)), peakIn(cpu.slice(OPENING_STEPS))];
    return peak === undefined || settled === undefined || cpu.length < STEPS_OF_A_START ? [] : { peak, settled };
  });
}

/** Each run is compared with itself, since pods that an HPA adds start under load. */
export function startupOf(starts: readonly Start[], boosted: boolean | undefined): StartupCPU | undefined {
  const phases = phasesOf(starts);
  if (phases.length < LEAST_STARTS) return undefined;
  const median = (phase: 'peak' | 'settled'): number =>
    roundUp(describe(Float64Array.from(phases, (one) => one[phase]))?.quantile(0.5) ?? 0, 1);
  const [peak, settled] = [median('peak'), median('settled')];
  if (peak < Math.max(settled * MARKED.times, settled + MARKED.millicores)) return undefined;
  return { starts: phases.length, peak: formatQuantity(peak, 'cpu'), settled: formatQuantity(settled, 'cpu'), boosted };
}

/**
 * A boosted start uses what it is given. If that counted, the advice would rise, and the next boost with it. Such steps
 * are capped at the most that a settled container has used, and not dropped: the busiest pod may have been another.
 */
export function withoutStarts(history: History, starts: readonly Start[]): History {
  const others = history.slice();
  for (const { index } of starts) others.fill(NaN, index, index + OPENING_STEPS);
  const settled = starts.map(({ cpu }) => peakIn(cpu.slice(OPENING_STEPS)) ?? NaN);
  const most = peakOf(Float64Array.from([peakOf(others) ?? NaN, ...settled]));
  return most === undefined ? history : history.map((value) => Math.min(value, most));
}
