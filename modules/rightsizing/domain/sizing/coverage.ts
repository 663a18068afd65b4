// How much data there was, and so how far a recommendation can be trusted.
import type { ConfidenceFactors, DataCoverage } from '../../../../generated/models.ts';
import { maxBy, sumOf } from '../../../../platform/domain/collections.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { indexAt, type PodSeries } from '../../../../platform/domain/series.ts';
import { total } from '../../../../platform/domain/statistics.ts';
import { formatDuration, formatTime, WEEK } from '../../../../platform/domain/time.ts';
import type { Evidence } from './evidence.ts';
import { STEP } from './profiles.ts';

export const LOW_CONFIDENCE_BELOW = 0.5;

export function confidenceOf(evidence: Evidence, window: number): ConfidenceFactors {
  const resource = evidence.statistics.cpu ? 'cpu' : 'memory';
  const basis = evidence.statistics[resource];
  const observed = evidence.observedTime[resource];
  const variation = basis?.mean ? basis.standardDeviation / basis.mean : 0;
  const coverage = { score: Math.min(1, observed / window), weight: 0.6 };
  const samples = { score: Math.min(1, observed / WEEK), weight: 0.2 };
  const variance = { score: basis ? 1 / (1 + variation) : 0, weight: 0.2 };
  const confidence = sumOf([coverage, samples, variance], ({ score, weight }) => score * weight);
  return {
    coverage: { score: round(coverage.score, 4), weight: coverage.weight },
    samples: { score: round(samples.score, 4), weight: samples.weight },
    variance: { score: round(variance.score, 4), weight: variance.weight },
    confidence: round(confidence, 4),
  };
}

export interface Coverage {
  summary: DataCoverage;
  /** Fewer than half of the steps between the first and the last sample have data. */
  intermittent: boolean;
}

/** Of the best-covered container; undefined when none has a sample or was killed. */
export function coverageOf(containers: Evidence[], window: number): Coverage | undefined {
  const candidates = containers.map(({ usage, statistics }) => {
    const resource = statistics.cpu ? 'cpu' : 'memory';
    return { samples: statistics[resource]?.count ?? 0, span: usage[resource]?.span() };
  });
  const best = maxBy(candidates, ({ samples }) => samples);
  if (!best?.span) {
    const summary = { ratio: 0, window: formatDuration(window), covered: formatDuration(0), samples: 0 };
    return containers.some(({ flags }) => flags.includes('oom-killed')) ? { summary, intermittent: false } : undefined;
  }
  const { first, last } = best.span;
  return {
    summary: {
      ratio: round(Math.min(1, best.samples / (window / STEP)), 4),
      window: formatDuration(window),
      covered: formatDuration(last - first),
      firstSample: formatTime(first),
      lastSample: formatTime(last),
      samples: best.samples,
    },
    intermittent: best.samples < ((last - first) / STEP + 1) / 2,
  };
}

/** The mean number of running pods from the first of them to the end of the window. */
export function averageReplicas(containers: Evidence[], lifetime: PodSeries | undefined): number {
  const lived = lifetime?.span();
  if (lifetime && lived) {
    return round(total(lifetime.values('sum')) / (lifetime.grid.length - indexAt(lifetime.grid, lived.first)), 3);
  }
  // Memory marks a pod's life better than CPU, since a rate needs two samples.
  const series = containers
    .map(({ usage, statistics }) => (statistics.memory ? usage.memory : usage.cpu))
    .filter((found): found is PodSeries => found?.span() !== undefined);
  const grid = series[0]?.grid;
  if (!grid) return 0;
  const start = indexAt(grid, Math.min(...series.map((one) => one.span()?.first ?? Infinity)));
  let podSteps = 0;
  for (let index = start; index < grid.length; index++) {
    podSteps += series.reduce((most, one) => Math.max(most, one.podsAt(index)), 0);
  }
  return round(podSteps / (grid.length - start), 3);
}
