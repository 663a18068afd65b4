// Clouds sell whole machines. These rules divide the price of one between its cores and its memory.
import { compareText, sumOf } from '../../../../platform/domain/collections.ts';
import {
  hasRates,
  type Node,
  type NodeKind,
  type QuotedNode,
  type RateSource,
} from '../../../rightsizing/domain/pricing/nodes.ts';
import type { EffectiveRate } from './cost-report.ts';
import type { PriceList } from './offers.ts';

/** Every source of prices. One that is off is empty. */
export interface Catalog {
  effective: readonly EffectiveRate[];
  awsOnDemand: PriceList;
  awsSpot: PriceList;
  file: PriceList;
}

const DEFAULT_CORE_WEIGHT = 9;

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

/**
 * How many GiB cost as much as one core. It is fitted to the compute, general and memory types of the same generation
 * and size, such as c6i.large, m6i.large and r6i.large, which differ in little but their memory.
 */
export function fitCoreWeight({ region, instanceType = '' }: NodeKind, list: PriceList): number | undefined {
  if (!/^[cmr]\d/.test(instanceType)) return undefined;
  const points = ['c', 'm', 'r'].flatMap((family) => {
    const { vcpu, memoryGiB, onDemand } = list.offerFor({ region, instanceType: family + instanceType.slice(1) }) ?? {};
    return vcpu && memoryGiB && onDemand ? [{ cores: vcpu, gib: memoryGiB, price: onDemand }] : [];
  });
  type Axis = keyof (typeof points)[number];
  const dot = (a: Axis, b: Axis): number => sumOf(points, (point) => point[a] * point[b]);

  // Least squares for price = a x cores + b x GiB. The determinant divides both, so it cancels out of a / b.
  const scale = dot('cores', 'cores') * dot('gib', 'gib');
  if (scale - dot('cores', 'gib') ** 2 <= 1e-9 * scale) return undefined;
  const a = dot('cores', 'price') * dot('gib', 'gib') - dot('gib', 'price') * dot('cores', 'gib');
  const b = dot('gib', 'price') * dot('cores', 'cores') - dot('cores', 'price') * dot('cores', 'gib');
  // Equal prices leave rounding noise where a zero belongs.
  return a > 1e-9 * b && b > 1e-9 * a ? a / b : undefined;
}

/** The rates at which the cores and the memory together cost what the node does. */
export function splitPrice(
  hourlyUSD: number,
  { cores, memoryGiB }: { cores: number; memoryGiB: number },
  coreWeight: number,
): { cpuCoreHourUSD: number; memoryGiBHourUSD: number } {
  const memoryGiBHourUSD = hourlyUSD / (coreWeight * cores + memoryGiB);
  return { cpuCoreHourUSD: coreWeight * memoryGiBHourUSD, memoryGiBHourUSD };
}
