import type { PricingRateSource } from '../../../../generated/models.ts';
import { exportedLabel, isSpot, NODE_LABELS } from '../../../../platform/domain/kubernetes/node-labels.ts';

export type RateSource = PricingRateSource['source'];
export type CapacityType = 'on-demand' | 'spot';

export const RATE_SOURCES: readonly RateSource[] = ['cur', 'list', 'spot', 'static'];

/** What decides the price of a node. */
export interface NodeKind {
  instanceType?: string;
  capacityType?: CapacityType;
  region?: string;
  zone?: string;
}

/** A node of the last hour. Its amounts are the allocatable ones. */
export interface Node extends NodeKind {
  node: string;
  isRunning: boolean;
  cores?: number;
  memoryGiB?: number;
  gpus?: number;
}

/** Before any fixed rate or discount. */
export interface NodePrice extends NodeKind {
  node: string;
  provider: 'aws' | 'static';
  source: RateSource;
  hourlyUSD: number;
  cpuCoreHourUSD: number;
  memoryGiBHourUSD: number;
  gpus?: number;
}

/** A node with as much of its price as is known: series in a store may give any part of it. */
export interface QuotedNode extends Node, Partial<Omit<NodePrice, 'node'>> {
  gpuHourUSD?: number;
  /** The price was read from a metrics store, and not worked out here. */
  fromSeries?: boolean;
}

/** Reads the labels of `kube_node_labels`. GKE and AKS mark only spot nodes, so any other is on demand. */
export function kindOf(labels: Readonly<Record<string, string | undefined>>): NodeKind {
  const labelOf = (key: string): string | undefined => exportedLabel(labels, key);
  const first = (keys: string[]): string | undefined => keys.map(labelOf).find(Boolean);
  const zone = first(NODE_LABELS.zone);
  return {
    instanceType: first(NODE_LABELS['instance type']),
    capacityType: isSpot(labelOf) ? 'spot' : 'on-demand',
    region: first(NODE_LABELS.region) ?? regionOfZone(zone ?? ''),
    zone,
  };
}

/** `eu-west-1a` on AWS, `europe-west1-b` on Google Cloud, `westeurope-2` on Azure. */
export function regionOfZone(zone: string): string | undefined {
  return (/^([a-z-]+-\d+)[a-z]$/.exec(zone) ?? /^([a-z-]+\d+)-[a-z]$/.exec(zone) ?? /^([a-z]+\d?)-\d$/.exec(zone))?.[1];
}

/** Strict about the region, which comes from a label and becomes part of a host name. */
export function isOnAws({ instanceType = '', region = '' }: NodeKind): boolean {
  return /^[a-z]{2,4}(?:-[a-z]{3,12}){1,2}-\d{1,2}$/.test(region) && /^[a-z][\w-]*\.[\w-]+$/.test(instanceType);
}

export function hasRates({ cpuCoreHourUSD, memoryGiBHourUSD }: QuotedNode): boolean {
  return cpuCoreHourUSD !== undefined && memoryGiBHourUSD !== undefined;
}

/** The running nodes whose price is known in full. Series that do not say where it comes from count as static. */
export function runningPrices(nodes: readonly QuotedNode[]): NodePrice[] {
  return nodes.flatMap((quoted) => {
    const { node, instanceType, capacityType, region, zone, gpus, provider = 'static', source = 'static' } = quoted;
    const { isRunning, hourlyUSD, cpuCoreHourUSD, memoryGiBHourUSD } = quoted;
    if (!isRunning || hourlyUSD === undefined || cpuCoreHourUSD === undefined || memoryGiBHourUSD === undefined) {
      return [];
    }
    const kind = { instanceType, capacityType, region, zone };
    return { node, ...kind, provider, source, hourlyUSD, cpuCoreHourUSD, memoryGiBHourUSD, gpus };
  });
}
