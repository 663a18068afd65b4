// What one workload saved on one day: for each hour, its balance times its replicas times the rates.
import type { RealizedCoverage, ReleasedRequests } from '../../../../generated/models.ts';
import { AMOUNT_PER_UNIT, GIB } from '../../../../platform/domain/quantity.ts';
import { HOUR, MINUTE } from '../../../../platform/domain/time.ts';
import { DEFAULT_RATES } from '../../../rightsizing/domain/sizing/savings.ts';
import type { Balance } from './balance.ts';
import { sameRates, type HourlyRates } from './rates.ts';

export const SAMPLE_EVERY = 5 * MINUTE;
const SAMPLES_PER_HOUR = HOUR / SAMPLE_EVERY;

/** For each hour, the scheduled pods of its samples added up. Null where the store had nothing on the cluster. */
export type PodSamples = readonly (number | null)[];

/** These add up over workloads and over time. */
export interface Figures extends RealizedCoverage {
  cpuUSD: number;
  memoryUSD: number;
  cpuCoreHours: number;
  memoryByteHours: number;
}

export const NO_FIGURES: Readonly<Figures> = {
  cpuUSD: 0,
  memoryUSD: 0,
  cpuCoreHours: 0,
  memoryByteHours: 0,
  workloadHours: 0,
  replicasFromRecommendations: 0,
  withoutReplicas: 0,
  defaultPricing: 0,
};

/** The lists have an entry for each hour. */
export interface DayInputs {
  balances: readonly (Balance | undefined)[];
  podSamples: PodSamples;
  rates: readonly HourlyRates[];
  recommendedReplicas?: number;
}

export interface RealizedDay {
  figures: Figures;
  /** For each hour. */
  released: ReleasedRequests[];
}

export function realizeDay({ balances, podSamples, rates, recommendedReplicas }: DayInputs): RealizedDay {
  const figures = { ...NO_FIGURES };
  const released = balances.map((balance, hour): ReleasedRequests => {
    if (!balance) return { cpuCores: 0, memoryBytes: 0 };
    const samples = podSamples[hour] ?? null;
    const replicas = samples === null ? (recommendedReplicas ?? 0) : samples / SAMPLES_PER_HOUR;
    const cpuCores = (balance.cpu / AMOUNT_PER_UNIT.cpu) * replicas;
    const memoryBytes = balance.memory * replicas;
    const rate = rates[hour] ?? DEFAULT_RATES;

    figures.cpuUSD += cpuCores * rate.cpuCoreHourUSD;
    figures.memoryUSD += (memoryBytes / GIB) * rate.memoryGiBHourUSD;
    figures.cpuCoreHours += cpuCores;
    figures.memoryByteHours += memoryBytes;
    figures.workloadHours++;
    if (samples === null)
      figures[recommendedReplicas === undefined ? 'withoutReplicas' : 'replicasFromRecommendations']++;
    if (sameRates(rate, DEFAULT_RATES)) figures.defaultPricing++;
    return { cpuCores, memoryBytes };
  });
  return { figures, released };
}

/** A store can lose samples or get them late, but it makes none up. So of two readings the higher one is right. */
export function mergeReadings(earlier: PodSamples, later: PodSamples): PodSamples {
  return Array.from({ length: Math.max(earlier.length, later.length) }, (_, hour) => {
    const [a = null, b = null] = [earlier[hour], later[hour]];
    return a === null || b === null ? (a ?? b) : Math.max(a, b);
  });
}
