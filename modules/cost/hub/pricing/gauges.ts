import { listClusterPrices } from '../../../../db/cost/cluster-prices.ts';
import type { PricingCURStatus } from '../../../../generated/models.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { HOUR, parseTime } from '../../../../platform/domain/time.ts';
import type { Family } from '../../../../platform/hub/metrics/families.ts';
import {
  NODE_FIGURES,
  NODE_SERIES,
  OWN_SERIES,
  type NodeFigure,
  type QuotedNode,
} from '../../../rightsizing/domain/pricing/nodes.ts';
import { CUR_SERIES } from '../../domain/pricing/cost-report.ts';
import type { CostHub } from '../context.ts';
import { curState } from './cur.ts';

const OWN = { [OWN_SERIES.label]: OWN_SERIES.value };

const NODE_HELP: Record<NodeFigure, string> = {
  hourlyUSD: 'What the node costs in an hour, before any discount.',
  cpuCoreHourUSD: "One allocatable core's share of the node's hourly cost.",
  memoryGiBHourUSD: "One allocatable GiB's share of the node's hourly cost.",
  gpuHourUSD: "The node's hourly cost, divided by its GPUs.",
  gpus: 'The GPUs of the node.',
};

/** Only what the hub has worked out itself: what it read from a store is there already, and would count twice. */
export async function pricingGauges(hub: CostHub): Promise<Family[]> {
  const nodes = (await listClusterPrices(hub.db, EVERYTHING, { maxAge: HOUR })).flatMap(({ cluster, nodes }) =>
    nodes
      .filter(({ isRunning, source, fromSeries }) => isRunning && source && !fromSeries)
      .map((node) => ({ node, labels: labelsOf(cluster, node) })),
  );
  const ofNodes = NODE_FIGURES.map((figure) => ({
    name: NODE_SERIES[figure],
    help: NODE_HELP[figure],
    samples: nodes.flatMap(({ node, labels }) => sampleOf(labels, node[figure])),
  }));
  const cur = hub.options.cur === undefined ? undefined : (await curState(hub)).status;
  return [...ofNodes, ...(cur ? curGauges(cur) : [])].filter(({ samples }) => samples.length > 0);
}

function labelsOf(cluster: string, quoted: QuotedNode): Record<string, string> {
  const { node, instanceType = '', capacityType = '', region = '', zone = '', provider = '', source = '' } = quoted;
  return {
    cluster,
    node,
    instance_type: instanceType,
    capacity_type: capacityType,
    region,
    zone,
    provider,
    source,
    ...OWN,
  };
}

function curGauges({ lastReadOK, lastSuccess, rates, period }: PricingCURStatus): Family[] {
  const gauge = (name: string, help: string, value: number | string | undefined): Family => ({
    name,
    help,
    samples: sampleOf(OWN, typeof value === 'string' ? parseTime(value) : value),
  });
  return [
    gauge(CUR_SERIES.lastReadOK, 'Whether the last read of the cost report succeeded.', Number(lastReadOK)),
    gauge(CUR_SERIES.lastSuccess, 'When the cost report was last read in full.', lastSuccess),
    gauge(CUR_SERIES.rates, 'The rates from the cost report that may be used.', rates),
    gauge(CUR_SERIES.periodStart, 'The start of the usage behind those rates.', period?.start),
    gauge(CUR_SERIES.periodEnd, 'The end of the usage behind those rates.', period?.end),
  ];
}

function sampleOf(labels: Record<string, string>, value: number | undefined): Family['samples'] {
  return value === undefined ? [] : [{ labels, value }];
}
