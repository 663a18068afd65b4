// A pod runs for only a part of its first and its last step. Where pods are short-lived those steps are most of the
// data, so it is found out how long each ran in them, and at what rate it used CPU meanwhile.
import { readObservedSeries } from '../../../../platform/adapters/prometheus/observed-series.ts';
import {
  current,
  fromExporter,
  inStep,
  LONGEST_SCRAPE_INTERVAL,
  METRICS,
  ofContainers,
  type Expression,
} from '../../../../platform/adapters/prometheus/promql.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import {
  containerKey,
  merge,
  ofOneContainer,
  where,
  type LabelledSamples,
  type Samples,
} from '../../../../platform/adapters/prometheus/samples.ts';
import { podKey } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { clamp } from '../../../../platform/domain/rounding.ts';
import { endOf, gridCovering, indexAt, timeAt, type Grid } from '../../../../platform/domain/series.ts';
import { describe } from '../../../../platform/domain/statistics.ts';
import { HOUR, MINUTE } from '../../../../platform/domain/time.ts';
import { stepsIn, type Lifetime, type Lifetimes } from './lifetimes.ts';
import { queryFor, type Batch } from './signals.ts';

const CPU = ofContainers(METRICS.cpu);
/** Prometheus's default, for a workload of which no container was scraped twice. */
const USUAL_SCRAPE_INTERVAL = MINUTE;
/** The kubelet's times are whole seconds on another clock, so no rate is taken over less. */
const SHORTEST_RATE = 15;

/** Between the samples themselves, where `rate` spreads the use over the whole step. */
const SLOPE: Expression = (selection, step) => `deriv(${current(CPU)(selection, step)}[${step}s])`;
const INCREASE: Expression = (selection, step) =>
  `${inStep('max', CPU)(selection, step)} - ${inStep('min', CPU)(selection, step)}`;
/** Each sample stands for one scrape interval, except that of a container that has not yet run at all. */
const INTERVALS: Expression = (selection, step) =>
  `${inStep('count', CPU)(selection, step)} - (${inStep('min', CPU)(selection, step)} == bool 0)`;
const SCRAPE_INTERVAL: Expression = (selection, step) => {
  const counter = `${current(CPU)(selection, step)}[${step}s]`;
  return `idelta(${counter}) / irate(${counter})`;
};

/** From kube-state-metrics, which knows it to the second and also of a pod that was never scraped. */
interface Run {
  labels: Labels;
  from: number;
  to: number;
}

/** Of the workloads of a batch. */
export class ShortLivedPods {
  readonly #batch: Batch;
  readonly #grid: Grid;
  readonly #byPod: Map<string, Lifetime>;
  readonly #runs: Map<string, Run>;
  /** By container, in the steps at the ends of its pod's lifetime. */
  readonly #rates = new Map<string, Samples>();

  private constructor(batch: Batch, grid: Grid, byPod: Map<string, Lifetime>, runs: Map<string, Run>) {
    this.#batch = batch;
    this.#grid = grid;
    this.#byPod = byPod;
    this.#runs = runs;
  }

  static async read(batch: Batch, grid: Grid, lifetimes: Lifetimes): Promise<ShortLivedPods> {
    const own = lifetimes.all().filter(({ labels }) => batch.members.ownerOf(labels, grid.step));
    const byPod = new Map(own.map((lifetime) => [podKey(lifetime.labels), lifetime]));
    const shortLivedPods = new ShortLivedPods(batch, grid, byPod, await readRuns(batch, grid, byPod));
    if (byPod.size > 0) await shortLivedPods.#readRates(lifetimes);
    return shortLivedPods;
  }

  /** A container's rates over whole steps, with those at the ends of its lifetime taken over the time that it ran. */
  whileRunning(rates: LabelledSamples): LabelledSamples {
    const ends = this.#rates.get(containerKey(rates));
    if (!ends) return rates;
    const values = rates.values.map((value, at) =>
      Math.max(value, ends.values[ends.indexes.indexOf(rates.indexes[at] ?? 0)] ?? 0),
    );
    return { ...rates, values };
  }

  /** For each pod, the share of each step for which it ran. */
  async readShares(): Promise<LabelledSamples[]> {
    const grid = this.#grid;
    const timed = [...this.#runs.values()].map((run) => {
      const [first, last] = [Math.max(0, indexAt(grid, run.from)), Math.min(indexAt(grid, run.to), grid.length - 1)];
      return sharesOf(
        { labels: run.labels, spans: [{ first, last }] },
        (index) => secondsOf(run, grid, index) / grid.step,
      );
    });
    const others = [...this.#byPod].flatMap(([key, lifetime]) => (this.#runs.has(key) ? [] : lifetime));
    if (others.length === 0) return timed;

    const [counts, intervalOf] = await Promise.all([this.#readEnds(INTERVALS, podKey), this.#readScrapeIntervals()]);
    const counted = others.map((lifetime) => {
      const { indexes, values } = merge(counts.get(podKey(lifetime.labels)) ?? [], 'max');
      return sharesOf(lifetime, (index) => {
        const count = values[indexes.indexOf(index)];
        return count === undefined ? 1 : Math.min(1, (count * intervalOf(lifetime.labels)) / grid.step);
      });
    });
    return [...timed, ...counted];
  }

  async #readRates(lifetimes: Lifetimes): Promise<void> {
    const byContainer = (labels: Labels): string => containerKey({ labels });
    const [slopes, increases] = await Promise.all([
      this.#readEnds(SLOPE, byContainer),
      // Samples of a container that has ended flatten the slope.
      this.#runs.size > 0 ? this.#readEnds(INCREASE, byContainer) : undefined,
    ]);
    for (const [key, series] of slopes) {
      const labels = series[0]?.labels ?? {};
      const run = this.#runs.get(podKey(labels));
      const rates = [ofOneContainer(series)];
      if (run) {
        const { indexes, values } = ofOneContainer(increases?.get(key) ?? []);
        const seconds = (at: number): number => secondsOf(run, this.#grid, indexes[at] ?? 0);
        const mean = (used: number, at: number): number =>
          seconds(at) > 0 ? used / Math.max(seconds(at), SHORTEST_RATE) : 0;
        rates.push({ indexes, values: values.map(mean) });
      }
      // A few busy seconds at the start of a longer lifetime are no new peak.
      const hasWholeSteps = stepsIn(this.#byPod.get(podKey(labels))?.spans ?? []) > 2;
      const most = hasWholeSteps ? lifetimes.peakOf(labels) : Infinity;
      const { indexes, values } = merge(rates, 'max');
      this.#rates.set(key, { indexes, values: values.map((rate) => Math.min(rate, most)) });
    }
  }

  /** Only the first and the last step of each lifetime. */
  async #readEnds(expression: Expression, keyOf: (labels: Labels) => string): Promise<Map<string, LabelledSamples[]>> {
    const ends: LabelledSamples[] = [];
    await this.#batch.reader.stream(queryFor(this.#batch, expression, this.#grid), (chunk) => {
      for (const series of chunk) {
        const spans = this.#byPod.get(podKey(series.labels))?.spans ?? [];
        const own = where(series, (index) => spans.some(({ first, last }) => index === first || index === last));
        if (own.indexes.length > 0) ends.push(own);
      }
    });
    return groupBy(ends, ({ labels }) => keyOf(labels));
  }

  /** The median of each workload, for any of its pods. */
  async #readScrapeIntervals(): Promise<(labels: Labels) => number> {
    const { reader, members } = this.#batch;
    const series = await reader.collect(queryFor(this.#batch, SCRAPE_INTERVAL, hoursOf(this.#grid)));
    const medians = new Map(
      [...groupBy(series, ({ labels }) => members.workloadOf(labels))].map(([workload, own]) => {
        const intervals = Float64Array.from(own.flatMap(({ values }) => [...values].filter((seconds) => seconds > 0)));
        return [workload, describe(intervals)?.quantile(0.5)];
      }),
    );
    return (labels) =>
      clamp(medians.get(members.workloadOf(labels)) ?? USUAL_SCRAPE_INTERVAL, 1, LONGEST_SCRAPE_INTERVAL);
  }
}

export function sharesOf({ labels, spans }: Lifetime, shareAt: (index: number) => number): LabelledSamples {
  const indexes = new Uint32Array(Math.max(0, stepsIn(spans)));
  const values = new Float64Array(indexes.length);
  let at = 0;
  for (const { first, last } of spans) {
    for (let index = first; index <= last; index++, at++) {
      indexes[at] = index;
      values[at] = shareAt(index);
    }
  }
  return where({ labels, indexes, values }, (_, share) => share > 0);
}

/** Of the pods that have completed, and have used no CPU since. */
async function readRuns(batch: Batch, grid: Grid, lifetimes: Map<string, Lifetime>): Promise<Map<string, Run>> {
  const { reader, members } = batch;
  const runs = new Map<string, Run>();
  if (!members.hasCompletedPods) return runs;
  const starts = await readObservedSeries(
    reader,
    queryFor(batch, inStep('last', fromExporter(METRICS.podStart)), hoursOf(grid)),
  );
  for (const { labels, value: from } of starts) {
    const to = members.completionOf(labels) ?? -Infinity;
    const lastSeen = lifetimes.get(podKey(labels))?.spans.at(-1)?.last ?? -Infinity;
    // The time is that of the last container to end, even while another goes on.
    if (to < from || !members.hasUniqueName(labels) || lastSeen > indexAt(grid, to)) continue;
    runs.set(podKey(labels), { labels, from, to });
  }
  return runs;
}

function secondsOf({ from, to }: Run, grid: Grid, index: number): number {
  return Math.max(0, Math.min(to, timeAt(grid, index)) - Math.max(from, timeAt(grid, index - 1)));
}

function hoursOf(grid: Grid): Grid {
  return gridCovering(grid.start, endOf(grid), Math.max(HOUR, grid.step));
}
