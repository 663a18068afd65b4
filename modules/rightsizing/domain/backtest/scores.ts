import type { ResourceName } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import { STEP } from '../sizing/profiles.ts';
import { RULES, type Outcome, type Replay, type Rule } from './replay.ts';

export const MEASURES = [
  'cpuReserved',
  'cpuTimeAbove',
  'cpuDemandAbove',
  'memoryReserved',
  'memoryDaysAbove',
  'containersAboveRequest',
  'containersAboveLimit',
] as const;
export type Measure = (typeof MEASURES)[number];

/** Less is better in each. In the order of `MEASURES`: cores, a share, core-hours, bytes, and three counts. */
export type Figures = Record<Measure, number>;

export interface Score extends Figures {
  rule: Rule;
  /** Null where KRR's figure is 0. */
  relativeToKrr: Record<Measure, number | null>;
}

/** What is reserved is the mean over the `periods`. The other figures are pooled. */
export function scoresOf(replays: readonly Replay[], periods: number): Score[] {
  const baseline = figuresOf(replays, 'krr', periods);
  return RULES.map((rule) => {
    const figures = figuresOf(replays, rule, periods);
    const ratios = MEASURES.map((one) => [one, baseline[one] > 0 ? figures[one] / baseline[one] : null]);
    return { rule, ...figures, relativeToKrr: Object.fromEntries(ratios) as Score['relativeToKrr'] };
  });
}

export function totalOf(replays: readonly Replay[], rule: Rule, resource: ResourceName, field: keyof Outcome): number {
  return sumOf(replays, (one) => (one.resource === resource ? one.outcomes[rule][field] : 0));
}

function figuresOf(replays: readonly Replay[], rule: Rule, periods: number): Figures {
  const cpu = (field: keyof Outcome): number => totalOf(replays, rule, 'cpu', field);
  const memory = (field: keyof Outcome): number => totalOf(replays, rule, 'memory', field);
  return {
    cpuReserved: cpu('reserved') / AMOUNT_PER_UNIT.cpu / periods,
    cpuTimeAbove: cpu('stepsAbove') / Math.max(1, cpu('steps')),
    cpuDemandAbove: ((cpu('excess') / AMOUNT_PER_UNIT.cpu) * STEP) / HOUR,
    memoryReserved: memory('reserved') / periods,
    memoryDaysAbove: memory('daysAbove'),
    containersAboveRequest: memory('aboveRequest'),
    containersAboveLimit: memory('aboveLimit'),
  };
}
