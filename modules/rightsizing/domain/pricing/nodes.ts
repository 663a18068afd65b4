// Nodes and their prices, as a metrics store gives them.
import type { PricingRateSource } from '../../../../generated/models.ts';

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

export function hasRates({ cpuCoreHourUSD, memoryGiBHourUSD }: QuotedNode): boolean {
  return cpuCoreHourUSD !== undefined && memoryGiBHourUSD !== undefined;
}

export const NODE_SERIES = {
  hourlyUSD: 'kerf_node_hourly_cost_usd',
  cpuCoreHourUSD: 'kerf_cpu_core_hourly_cost_usd',
  memoryGiBHourUSD: 'kerf_memory_gib_hourly_cost_usd',
  gpuHourUSD: 'kerf_gpu_hourly_cost_usd',
  gpus: 'kerf_node_gpus',
} as const;

export type NodeFigure = keyof typeof NODE_SERIES;

export const NODE_FIGURES = Object.keys(NODE_SERIES) as NodeFigure[];

/**
 * On every price that a hub exports, and no such series is read. Read back, a price would outlive its source, and a
 * scrape that sets `cluster` would pass it to another cluster.
 */
export const OWN_SERIES = { label: 'priced_by', value: 'allot' } as const;
