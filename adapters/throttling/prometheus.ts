import { inBatches, sumOf, unique } from '../../domain/collections.ts';
import {
  escapeRegex,
  formatMatcher,
  matchersOf,
  type ClusterSelector,
  type Matcher,
} from '../../domain/rightsizing/matchers.ts';
import type { PrometheusClient } from '../prometheus/client.ts';
import { METRICS } from '../prometheus/promql.ts';
import { select } from '../prometheus/selection.ts';
import type { Throttling, ThrottlingRequest, ThrottlingSource } from './source.ts';

/** Bytes of the URL. Proxies commonly refuse one of over 8 KiB. */
const ROOM_FOR_POD_NAMES = 4000;

export class PrometheusThrottling implements ThrottlingSource {
  readonly #client: PrometheusClient;
  readonly #cluster: Matcher[];
  readonly #signal: AbortSignal;

  constructor(client: PrometheusClient, cluster?: ClusterSelector, signal: AbortSignal = new AbortController().signal) {
    this.#client = client;
    this.#cluster = cluster ? matchersOf(cluster) : [];
    this.#signal = signal;
  }

  async read(request: ThrottlingRequest): Promise<Throttling> {
    if (request.containers.length === 0 || request.now - request.since < 1) return { periods: 0, throttled: 0 };
    const [periods, throttled] = await Promise.all([
      this.#increase(METRICS.periods, request),
      this.#increase(METRICS.throttledPeriods, request),
    ]);
    return { periods, throttled: Math.min(throttled, periods) };
  }

  async #increase(metric: string, { namespace, pods, containers, since, now }: ThrottlingRequest): Promise<number> {
    const batches = inBatches(unique(pods.map(({ name }) => name)), ROOM_FOR_POD_NAMES, lengthInUrl);
    const selection = { cluster: this.#cluster, namespaces: [namespace] };
    const replies = await this.#client.inTurn.map(batches, (names) => {
      const series = select(metric, selection, anyOf('pod', names), anyOf('container', containers));
      // Each restart of a container begins a new series, and those add up. Copies from a second scrape job do not.
      const perScrape = `sum without (id, name, image) (increase(${series}[${Math.floor(now - since)}s]))`;
      const query = `sum(max by (pod, container) (${perScrape}))`;
      return this.#client.query(query, { start: now, step: 1, length: 1 }, this.#signal);
    });
    return Math.round(sumOf(replies.flat(), ({ values }) => Number(values[0]) || 0));
  }
}

function anyOf(label: string, names: readonly string[]): string {
  return formatMatcher({ label, operator: '=~', value: names.map(escapeRegex).join('|') });
}

function lengthInUrl(name: string): number {
  return encodeURIComponent(JSON.stringify(escapeRegex(name))).length;
}
