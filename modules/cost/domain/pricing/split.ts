// Clouds sell whole machines. These rules divide the price of one between its cores and its memory.
import { sumOf } from '../../../../platform/domain/collections.ts';
import type { NodeKind } from '../../../rightsizing/domain/pricing/nodes.ts';
import type { PriceList } from './offers.ts';

export const DEFAULT_CORE_WEIGHT = 9;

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
