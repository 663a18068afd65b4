// One workload in one period: what each rule would have asked for, and what the workload then used.
import { ResourceName, SizingStrategy, type ContainerRecommendation } from '../../../../generated/models.ts';
import { sizeIn, type Size } from '../../../../platform/domain/kubernetes/sizes.ts';
import { gridCovering, type Grid, type PodSeries } from '../../../../platform/domain/series.ts';
import { alignDown, DAY } from '../../../../platform/domain/time.ts';
import { workloadKey, type Workload } from '../../../../platform/domain/workload.ts';
import { SAMPLES_TO_SHRINK } from '../sizing/demand.ts';
import { historyOf, overrunOf, samplesOf, type History, type Overrun } from '../sizing/history.ts';
import { profilesWith, STEP, type Settings } from '../sizing/profiles.ts';
import { recommend } from '../sizing/recommend.ts';
import { DEFAULT_RATES } from '../sizing/savings.ts';
import type { WorkloadUsage } from '../sizing/usage-source.ts';
import { krrSize, vpaSize } from './baselines.ts';

/** Requests are computed from what is known at `from`, and held against the usage after it, up to and with `to`. */
export interface Period {
  from: number;
  to: number;
}

export const RULES = ['krr', 'vpa', ...SizingStrategy] as const;

/** Back to back and oldest first. The last one ends with the last whole step at `until`. */
export function periodsUntil(until: number, days: number, count: number): Period[] {
  return Array.from({ length: count }, (_, index) => {
    const to = alignDown(until, STEP) - (count - 1 - index) * days * DAY;
    return { from: to - days * DAY, to };
  });
}

export function scoredGrid({ from, to }: Period): Grid {
  return gridCovering(from + STEP, to, STEP);
}

export type Rule = (typeof RULES)[number];

export interface Outcome extends Overrun {
  /** For all pods, in millicores or bytes. */
  reserved: number;
  /** Each is 1 if usage ever passed it, and else 0. */
  aboveRequest: number;
  aboveLimit: number;
  /** A limit that the rule added or lowered. */
  aboveTightenedLimit: number;
}

/** One resource of one container. Every rule is scored on it, or none is. */
export interface Replay {
  container: string;
  resource: ResourceName;
  /** The steps with data that the rules learnt from. */
  stepsLearnt: number;
  outcomes: Record<Rule, Outcome>;
}

/** `known` is read on the grids of `gridsFor`. No rule sees `later`. */
export function replay(
  workload: Workload,
  { known, later }: { known: WorkloadUsage; later: WorkloadUsage },
  settings: Settings,
): Replay[] {
  const advised = (strategy: SizingStrategy): ContainerRecommendation[] => {
    const profiles = profilesWith(settings.profile, strategy);
    const options = { id: '', now: 0, settings, rates: DEFAULT_RATES, profiles };
    return recommend(workload, known, options)?.recommendation.containers ?? [];
  };
  const adaptive = advised('adaptive');
  return advised('percentile').flatMap((container, index) =>
    ResourceName.flatMap((resource): Replay[] => {
      const history = historyOf(known.containers.get(container.name)?.[resource], resource);
      const stepsLearnt = samplesOf(history).length;
      const used = later.containers.get(container.name)?.[resource];
      if (stepsLearnt < SAMPLES_TO_SHRINK || !used?.span()) return [];
      const current = sizeIn(container.current, resource);
      const hold = holding(historyOf(used, resource), meanPods(used), current);
      const outcomes = {
        krr: hold(krrSize(history, resource)),
        vpa: hold(vpaSize(history, resource, current)),
        percentile: hold(sizeIn(container.recommended, resource)),
        adaptive: hold(sizeIn(adaptive[index]?.recommended, resource)),
      };
      return [{ container: `${workloadKey(workload)}/${container.name}`, resource, stepsLearnt, outcomes }];
    }),
  );
}

function holding(used: History, pods: number, current: Size): (size: Size) => Outcome {
  return ({ request = 0, limit = Infinity }) => {
    const overrun = overrunOf(used, request);
    const aboveLimit = Number(overrunOf(used, limit).daysAbove > 0);
    return {
      ...overrun,
      reserved: request * pods,
      aboveRequest: Number(overrun.daysAbove > 0),
      aboveLimit,
      aboveTightenedLimit: limit < (current.limit ?? Infinity) ? aboveLimit : 0,
    };
  };
}

/** While any ran: a gap in the data is no sign that nothing was reserved. */
function meanPods(series: PodSeries): number {
  let [pods, steps] = [0, 0];
  for (let index = 0; index < series.grid.length; index++) {
    pods += series.podsAt(index);
    if (series.podsAt(index) > 0) steps++;
  }
  return pods / steps;
}
