// Prices that another exporter has put into the store.
import {
  named,
  newest,
  overLookback,
  readObservedSeries,
  type ObservedSeries,
} from '../../../../platform/adapters/prometheus/observed-series.ts';
import { inStep, type Series } from '../../../../platform/adapters/prometheus/promql.ts';
import type { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { select, subject, type Selection } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { formatMatcher } from '../../../../platform/domain/matchers.ts';
import { NODE_FIGURES, NODE_SERIES, OWN_SERIES, RATE_SOURCES, type QuotedNode } from '../../domain/pricing/nodes.ts';
import { gpuPricesOf, meanRates } from '../../domain/pricing/rates.ts';
import type { Rates } from '../../domain/sizing/savings.ts';

export interface Prices {
  /** The plain mean over the nodes of the last hour that has prices. */
  rates?: Rates;
  gpuHourByNode: Map<string, number>;
}

/** Leaves out what a hub has exported. */
export function priceSeries(metrics: string | readonly string[]): Series {
  return (selection) => [select(metrics, selection, formatMatcher({ ...OWN_SERIES, operator: '!=' }))];
}

export async function readPrices(reader: Reader, { cluster }: Selection): Promise<Prices> {
  const metrics = [NODE_SERIES.cpuCoreHourUSD, NODE_SERIES.memoryGiBHourUSD, NODE_SERIES.gpuHourUSD];
  const observed = await readObservedSeries(reader, {
    expression: inStep('last', priceSeries(metrics)),
    selection: { cluster },
    ...overLookback(reader.until),
    expectedSeries: 1,
  });
  const nodes = quotesIn(
    metrics.flatMap((metric) => newest(named(observed, metric))),
    reader.until,
  );
  return { rates: meanRates(nodes), gpuHourByNode: gpuPricesOf(nodes) };
}

/** One for each node, however often it is scraped. Where its series differ, the latest count. */
export function quotesIn(observed: readonly ObservedSeries[], now: number): QuotedNode[] {
  return [...groupBy(observed, ({ labels }) => subject(labels, 'node'))].map(([node, ofNode]) => {
    const [latest] = newest(ofNode);
    const quoted: QuotedNode = {
      node,
      isRunning: (latest?.last ?? 0) >= now,
      fromSeries: true,
      ...describedBy(latest?.labels ?? {}),
    };
    for (const figure of NODE_FIGURES) quoted[figure] = newest(named(ofNode, NODE_SERIES[figure]))[0]?.value;
    return quoted;
  });
}

function describedBy(labels: Labels): Partial<QuotedNode> {
  const label = (name: string): string | undefined => labels[`exported_${name}`] ?? labels[name];
  return {
    instanceType: label('instance_type'),
    capacityType: (['on-demand', 'spot'] as const).find((type) => type === label('capacity_type')),
    region: label('region'),
    zone: label('zone'),
    provider: label('provider') === 'aws' ? 'aws' : 'static',
    source: RATE_SOURCES.find((source) => source === label('source')),
  };
}
