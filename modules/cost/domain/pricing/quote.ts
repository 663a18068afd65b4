import { compareText } from '../../../../platform/domain/collections.ts';
import type { EffectiveRate } from './cost-report.ts';
import { hasRates, type Node, type QuotedNode, type RateSource } from '../../../rightsizing/domain/pricing/nodes.ts';
import type { PriceList } from './offers.ts';
import { DEFAULT_CORE_WEIGHT, fitCoreWeight, splitPrice } from './split.ts';

/** Every source of prices. One that is off is empty. */
export interface Catalog {
  effective: readonly EffectiveRate[];
  awsOnDemand: PriceList;
  awsSpot: PriceList;
  file: PriceList;
}

/** Gives a region to nodes without one: the cluster's, or else the only one that the price file has. */
export function locate(nodes: readonly Node[], clusterRegion: string | undefined, file: PriceList): Node[] {
  const fallback = clusterRegion || (file.regions.length === 1 ? file.regions[0] : undefined);
  return nodes.map((node) => ({ ...node, region: node.region ?? fallback }));
}

/** The node is returned as it is when no source has its price, or its size is not known. */
export function quote(node: Node, catalog: Catalog): QuotedNode {
  const { awsOnDemand, file } = catalog;
  const [source, hourlyUSD] = candidatesFor(node, catalog).find(([, price]) => price !== undefined) ?? [];
  const nominal = awsOnDemand.offerFor(node) ?? file.offerFor(node);
  const cores = node.cores || nominal?.vcpu;
  const memoryGiB = node.memoryGiB || nominal?.memoryGiB;
  if (hourlyUSD === undefined || !cores || !memoryGiB) return node;

  const weight = fitCoreWeight(node, awsOnDemand) ?? fitCoreWeight(node, file) ?? DEFAULT_CORE_WEIGHT;
  return {
    ...node,
    provider: source === 'static' ? 'static' : 'aws',
    source,
    hourlyUSD,
    ...splitPrice(hourlyUSD, { cores, memoryGiB }, weight),
    ...gpuShare(hourlyUSD, node.gpus || nominal?.gpus),
  };
}

function gpuShare(hourlyUSD: number, gpus: number | undefined): Pick<QuotedNode, 'gpus' | 'gpuHourUSD'> {
  return gpus ? { gpus, gpuHourUSD: hourlyUSD / gpus } : { gpus: undefined };
}

/** Best first. A spot node without any spot price counts at the on-demand one, which is the most that it can cost. */
function candidatesFor(node: Node, catalog: Catalog): [RateSource, number | undefined][] {
  const { effective, awsOnDemand, awsSpot, file } = catalog;
  const isSpot = node.capacityType === 'spot';
  const paid = effective.find(
    ({ instanceType, region, capacityType }) =>
      instanceType === node.instanceType && region === node.region && capacityType === node.capacityType,
  );
  return [
    ['cur', paid?.hourlyUSD],
    ['spot', isSpot ? awsSpot.spotPriceOf(node) : undefined],
    ['static', isSpot ? file.spotPriceOf(node) : undefined],
    ['list', awsOnDemand.offerFor(node)?.onDemand],
    ['static', file.offerFor(node)?.onDemand],
  ];
}

/** Takes prices from series for the nodes that have none, and adds the nodes that only the series know. */
export function fillFromSeries(nodes: readonly QuotedNode[], series: readonly QuotedNode[]): QuotedNode[] {
  const byName = new Map(nodes.map((node) => [node.node, node]));
  for (const found of series) {
    const known = byName.get(found.node);
    if (!known) byName.set(found.node, found);
    else if (!hasRates(known)) byName.set(found.node, combine(known, found));
  }
  return [...byName.values()].sort((a, b) => compareText(a.node, b.node));
}

/** Whether a node still runs is for kube-state-metrics to say: an exporter of prices notices later. */
function combine(known: QuotedNode, found: QuotedNode): QuotedNode {
  const given = Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined));
  const node = { ...known, ...given, isRunning: known.isRunning };
  const { cores = NaN, memoryGiB = NaN, cpuCoreHourUSD = NaN, memoryGiBHourUSD = NaN } = node;
  const ofParts = cores * cpuCoreHourUSD + memoryGiB * memoryGiBHourUSD;
  return { ...node, hourlyUSD: node.hourlyUSD ?? (Number.isNaN(ofParts) ? undefined : ofParts) };
}
