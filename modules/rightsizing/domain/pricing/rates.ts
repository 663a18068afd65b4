// From the prices of nodes to the rates that savings are counted in.
import type { PricingPeriod, PricingRateSource } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import type { GpuHolder } from '../sizing/gpu.ts';
import { DEFAULT_RATES, type Rates } from '../sizing/savings.ts';
import { mapInventory, type Inventory, type UsageSource } from '../sizing/usage-source.ts';
import { hasRates, RATE_SOURCES, type QuotedNode } from './nodes.ts';

const DECIMALS = 10;

export interface Adjustment {
  discountPercent: number;
  cpuCoreHourUSD?: number;
  memoryGiBHourUSD?: number;
}

export const NO_ADJUSTMENT: Adjustment = { discountPercent: 0 };

/** The plain mean over the nodes, large or small. */
export function meanRates(nodes: readonly QuotedNode[], curPeriod?: PricingPeriod): Rates | undefined {
  const cpu = nodes.flatMap(({ cpuCoreHourUSD }) => cpuCoreHourUSD ?? []);
  const memory = nodes.flatMap(({ memoryGiBHourUSD }) => memoryGiBHourUSD ?? []);
  if (cpu.length === 0 || memory.length === 0) return undefined;
  const meanOf = (prices: number[]): number => round(sumOf(prices, (price) => price) / prices.length, DECIMALS);
  const sources = countSources(nodes);
  return {
    source: 'metrics',
    cpuCoreHourUSD: meanOf(cpu),
    memoryGiBHourUSD: meanOf(memory),
    rateSources: sources.length > 0 ? sources : undefined,
    curPeriod: sources.some(({ source }) => source === 'cur') ? curPeriod : undefined,
  };
}

export function countSources(nodes: readonly QuotedNode[]): PricingRateSource[] {
  return RATE_SOURCES.map((source) => ({
    source,
    nodes: nodes.filter((node) => node.source === source && hasRates(node)).length,
  })).filter((count) => count.nodes > 0);
}

export function gpuPricesOf(nodes: readonly QuotedNode[]): Map<string, number> {
  return new Map(nodes.flatMap(({ node, gpuHourUSD }) => (gpuHourUSD === undefined ? [] : [[node, gpuHourUSD]])));
}

/** Puts in these prices where there are any, then the fixed rates, and takes the discount off whatever results. */
export function reprice(
  inventory: Inventory,
  prices: { rates?: Rates; gpuHourByNode: ReadonlyMap<string, number> },
  adjustment: Adjustment,
): Inventory {
  const discounted = (usd: number): number => round(usd * (1 - adjustment.discountPercent / 100), DECIMALS);
  const priceGpus = (pod: GpuHolder): GpuHolder => {
    const price = prices.gpuHourByNode.get(pod.node ?? '') ?? pod.gpuHourUSD;
    return { ...pod, gpuHourUSD: price === undefined ? undefined : discounted(price) };
  };
  const rates = prices.rates ?? inventory.rates ?? DEFAULT_RATES;
  return {
    ...inventory,
    rates: {
      ...rates,
      cpuCoreHourUSD: discounted(adjustment.cpuCoreHourUSD ?? rates.cpuCoreHourUSD),
      memoryGiBHourUSD: discounted(adjustment.memoryGiBHourUSD ?? rates.memoryGiBHourUSD),
    },
    workloads: inventory.workloads.map((workload) =>
      workload.gpu ? { ...workload, gpu: { ...workload.gpu, pods: workload.gpu.pods.map(priceGpus) } } : workload,
    ),
  };
}

/** A hub's prices, fixed rates and discount for one cluster. */
export interface Repricing {
  prices: Parameters<typeof reprice>[1];
  adjustment: Adjustment;
}

/** `lookUp` is given the rates that the source itself has found. */
export function withRepricing(
  source: UsageSource,
  lookUp: (found: Rates | undefined) => Promise<Repricing>,
): UsageSource {
  return mapInventory(source, async (inventory) => {
    const { prices, adjustment } = await lookUp(inventory.rates);
    return reprice(inventory, prices, adjustment);
  });
}
