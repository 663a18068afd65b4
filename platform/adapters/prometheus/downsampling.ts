// Thanos may keep raw samples for less long than its five-minute aggregates. Those hold each step's maximum and its
// counters, which is what sizing reads. Hourly ones would flatten the peaks of CPU, and are never asked for.
import { clamp } from '../../domain/rounding.ts';
import { gridCovering, indexAt, type Grid } from '../../domain/series.ts';
import { alignDown, alignUp, DAY, HOUR, toSeconds } from '../../domain/time.ts';
import { QueryError, type PrometheusClient, type Resolution } from './client.ts';
import { countBy, fromExporter, inStep, LONGEST_SCRAPE_INTERVAL, METRICS } from './promql.ts';
import type { Selection } from './selection.ts';

/** Thanos downsamples nothing younger. */
const YOUNGEST = 40 * HOUR;
const FINEST_PROBE = 6 * HOUR;
/** Under the least `maxPoints` that a store may have. */
const MOST_PROBES = 90;

/** Allowed to, Thanos prefers aggregates even where it has raw samples. So this finds out where the raw ones begin. */
export class Downsampling {
  readonly #client: PrometheusClient;
  readonly #selection: Selection;
  #known?: { from: number; end: Promise<number> };

  constructor(client: PrometheusClient, selection: Selection) {
    this.#client = client;
    this.#selection = selection;
  }

  /** How many of the grid's first steps there are only aggregates for. */
  async stepsIn(grid: Grid, until: number, signal: AbortSignal): Promise<number> {
    if (grid.start > until - YOUNGEST) return 0;
    if (!this.#known || grid.start < this.#known.from) {
      // A day more, so that the other grids of one window need no probe of their own.
      const from = alignDown(grid.start, DAY) - DAY;
      this.#known = { from, end: this.#client.inTurn(() => this.#findEnd(from, until, signal)) };
    }
    return clamp(indexAt(grid, await this.#known.end) + 1, 0, grid.length);
  }

  async #findEnd(from: number, until: number, signal: AbortSignal): Promise<number> {
    const step = alignUp((until - from) / MOST_PROBES, FINEST_PROBE);
    const expression = countBy([], inStep('last', fromExporter(METRICS.podOwner)))(
      this.#selection,
      2 * LONGEST_SCRAPE_INTERVAL,
    );
    const firstSample = async (to: number, resolution: Resolution): Promise<number | undefined> => {
      const grid = gridCovering(from, alignDown(to, step), step);
      return (await this.#client.query(expression, grid, signal, resolution))[0]?.times[0];
    };
    try {
      const raw = (await firstSample(until, '0s')) ?? until;
      // Aggregates are made from raw samples of that age, so a store that keeps none so old has none.
      if (raw > toSeconds(new Date()) - YOUNGEST + step) return -Infinity;
      return raw > from + step && (await firstSample(raw - 1, '5m')) !== undefined ? raw : -Infinity;
    } catch (error) {
      // Beyond the store's limits, raw samples alone are read, and the history says how far they reach.
      if (error instanceof QueryError && ['less-time', 'fewer-series'].includes(error.remedy)) return -Infinity;
      throw error;
    }
  }
}
