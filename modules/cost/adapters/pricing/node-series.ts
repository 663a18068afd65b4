// What a metrics store knows of a cluster's nodes and their prices.
import type { PricingCURStatus } from '../../../../generated/models.ts';
import type { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import {
  named,
  newest,
  readObservedSeries,
  type ObservedSeries,
} from '../../../../platform/adapters/prometheus/observed-series.ts';
import {
  current,
  inStep,
  METRICS,
  type Expression,
  type Series,
} from '../../../../platform/adapters/prometheus/promql.ts';
import { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import { forEachSample } from '../../../../platform/adapters/prometheus/samples.ts';
import { select, subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import type { Matcher } from '../../../../platform/domain/matchers.ts';
import { GIB } from '../../../../platform/domain/quantity.ts';
import { gridCovering, timeAt } from '../../../../platform/domain/series.ts';
import { END_OF_9999, formatTime, HOUR } from '../../../../platform/domain/time.ts';
import { priceSeries, quotesIn } from '../../../rightsizing/adapters/prometheus/prices.ts';
import { NODE_SERIES, type Node, type QuotedNode } from '../../../rightsizing/domain/pricing/nodes.ts';
import { CUR_SERIES } from '../../domain/pricing/cost-report.ts';
import { kindOf } from '../../domain/pricing/nodes.ts';

/** Some of a store's series, as of `now`. */
export interface Place {
  client: PrometheusClient;
  matchers: readonly Matcher[];
  now: number;
  signal?: AbortSignal;
}

export async function readNodes(place: Place): Promise<Node[]> {
  // The empty alternative lets the labels through, which have no resource.
  const observed = await readLastHour(place, (selection) => [
    select([METRICS.nodeLabels, METRICS.allocatable], selection, 'resource=~"|cpu|memory|nvidia_com_gpu"'),
  ]);
  return [...groupBy(observed, ({ labels }) => subject(labels, 'node'))]
    .filter(([node]) => node !== '')
    .map(([node, ofNode]) => {
      const allocatable = (resource: string): number | undefined =>
        newest(named(ofNode, METRICS.allocatable).filter(({ labels }) => labels.resource === resource))[0]?.value;
      const memory = allocatable('memory');
      // Two kube-state-metrics may expose different labels of one node.
      const labels = Object.fromEntries(
        newest(named(ofNode, METRICS.nodeLabels)).flatMap((one) => Object.entries(one.labels)),
      );
      return {
        node,
        isRunning: ofNode.some(({ last }) => last >= place.now),
        ...kindOf(labels),
        cores: allocatable('cpu'),
        memoryGiB: memory && memory / GIB,
        gpus: allocatable('nvidia_com_gpu'),
      };
    });
}

export async function readQuotes(place: Place): Promise<QuotedNode[]> {
  return quotesIn(await readLastHour(place, priceSeries(Object.values(NODE_SERIES))), place.now);
}

/** How another exporter fares with its cost report. */
export async function readCurStatus(place: Place): Promise<PricingCURStatus | undefined> {
  const observed = await readLastHour(place, priceSeries(Object.values(CUR_SERIES)));
  const valueOf = (metric: string): number | undefined => newest(named(observed, metric))[0]?.value;
  const [lastSuccess, start, end] = [CUR_SERIES.lastSuccess, CUR_SERIES.periodStart, CUR_SERIES.periodEnd]
    .map(valueOf)
    .map((time) => (time && time <= END_OF_9999 ? formatTime(time) : undefined));
  const isOk = valueOf(CUR_SERIES.lastReadOK);
  if (isOk === undefined) return undefined;
  const rates = Math.round(valueOf(CUR_SERIES.rates) ?? 0);
  return { lastReadOK: isOk > 0, lastSuccess, rates, period: start && end ? { start, end } : undefined };
}

/** The mean cost of all nodes together in each hour that has any, by the hour's start. Both ends are whole hours. */
export async function readHourlyCosts(place: Place, from: number, to: number): Promise<Map<number, number>> {
  const nodes = current(priceSeries(NODE_SERIES.hourlyUSD));
  const expression: Expression = (selection, step) =>
    `avg_over_time(sum(max by (node,exported_node) (${nodes(selection, step)}))[${step - 1}s:5m])`;
  const grid = gridCovering(from + HOUR, to, HOUR);
  const series = await read(place, (reader) =>
    reader.collect({ expression, selection: { cluster: place.matchers }, grid, expectedSeries: 1 }),
  );
  const costs = new Map<number, number>();
  for (const samples of series) forEachSample(samples, (index, usd) => costs.set(timeAt(grid, index) - HOUR, usd));
  return costs;
}

/** `last` is `now` for the series that are still there, and earlier for the others. */
function readLastHour(place: Place, series: Series): Promise<ObservedSeries[]> {
  const { now, matchers } = place;
  const query = { selection: { cluster: matchers }, grid: { start: now, step: HOUR, length: 1 }, expectedSeries: 1 };
  return read(place, async (reader) => {
    const recent = await readObservedSeries(reader, { ...query, expression: inStep('last', series) });
    if (recent.length === 0) return [];
    const present = await readObservedSeries(reader, { ...query, expression: current(series) });
    return [...recent.map((one) => ({ ...one, last: now - HOUR })), ...present];
  });
}

function read<T>({ client, now, signal }: Place, work: (reader: Reader) => Promise<T>): Promise<T> {
  return Reader.use(client, { until: now, signal }, work);
}
