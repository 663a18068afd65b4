import type { ThrottledContainer } from '../../../../generated/models.ts';
import type { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import { METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import { select, seriesKey, type Selection } from '../../../../platform/adapters/prometheus/selection.ts';
import { inBatches, unique } from '../../../../platform/domain/collections.ts';
import {
  escapeRegex,
  formatMatcher,
  matchersOf,
  type ClusterSelector,
  type Matcher,
} from '../../../../platform/domain/matchers.ts';
import { windowOf, type Throttling, type ThrottlingRequest, type ThrottlingSource } from './source.ts';

/** Bytes of the URL, which has them twice. Proxies commonly refuse one of over 8 KiB. */
const ROOM_FOR_POD_NAMES = 2500;
const MOST_CONTAINERS = 5000;

export class PrometheusThrottling implements ThrottlingSource {
  readonly #client: PrometheusClient;
  readonly #cluster: Matcher[];
  readonly #signal: AbortSignal;

  constructor(client: PrometheusClient, cluster?: ClusterSelector, signal: AbortSignal = new AbortController().signal) {
    this.#client = client;
    this.#cluster = cluster ? matchersOf(cluster) : [];
    this.#signal = signal;
  }

  async read(request: ThrottlingRequest): Promise<Throttling[]> {
    const { namespace, pods, containers, now } = request;
    const seconds = windowOf(request);
    if (containers.length === 0 || seconds < 1) return [];
    const selection = { cluster: this.#cluster, namespaces: [namespace] };
    const batches = inBatches(unique(pods.map(({ name }) => name)), ROOM_FOR_POD_NAMES, lengthInUrl);
    const replies = batches.map((names) => {
      const only = [anyOf('pod', names), anyOf('container', containers)];
      return readThrottled(this.#client, { selection, only, seconds, now }, this.#signal);
    });
    return (await Promise.all(replies)).flat();
  }
}

/** The containers that were throttled in the `seconds` before `now`. Where there are too many, the worst of them. */
export async function readThrottled(
  client: PrometheusClient,
  { selection, only = [], seconds, now }: { selection: Selection; only?: string[]; seconds: number; now: number },
  signal: AbortSignal,
): Promise<ThrottledContainer[]> {
  const increase = (metric: string): string => {
    const series = select(metric, selection, 'container!=""', 'container!="POD"', ...only);
    // Each restart of a container begins a new series, and those add up. Copies from a second scrape job do not.
    return `max by (namespace, pod, container) (sum without (id, name, image) (increase(${series}[${seconds}s])))`;
  };
  const worst = `topk(${MOST_CONTAINERS}, ${increase(METRICS.throttledPeriods)} > 0)`;
  const [throttled = [], periods = []] = await client.inTurn.map(
    [worst, `${increase(METRICS.periods)} and ${worst}`],
    (query) => client.query(query, { start: now, step: 1, length: 1 }, signal),
  );
  const periodsOf = new Map(periods.map(({ labels, values }) => [seriesKey(labels), Math.round(Number(values[0]))]));
  return throttled.flatMap(({ labels, values }) => {
    const { namespace = '', pod = '', container = '' } = labels;
    const all = periodsOf.get(seriesKey(labels)) ?? 0;
    if (!(all > 0 && Number.isFinite(all))) return [];
    return { namespace, pod, container, periods: all, throttled: Math.min(all, Math.round(Number(values[0]))) };
  });
}

function anyOf(label: string, names: readonly string[]): string {
  return formatMatcher({ label, operator: '=~', value: names.map(escapeRegex).join('|') });
}

function lengthInUrl(name: string): number {
  return encodeURIComponent(JSON.stringify(escapeRegex(name))).length;
}
