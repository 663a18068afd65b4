import type { PricingRateSource } from '../../generated/models.ts';

export type RateSource = PricingRateSource['source'];
export type CapacityType = 'on-demand' | 'spot';

/** Before any fixed rate or discount. */
export interface NodePrice {
  node: string;
  instanceType?: string;
  capacityType?: CapacityType;
  region?: string;
  zone?: string;
  provider: 'aws' | 'static';
  source: RateSource;
  hourlyUSD: number;
  cpuCoreHourUSD: number;
  memoryGiBHourUSD: number;
  gpus?: number;
}
