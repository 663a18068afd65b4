import { HOUR } from '../../../../platform/domain/time.ts';
import { DEFAULT_RATES, type Rates } from '../../../rightsizing/domain/sizing/savings.ts';

export type HourlyRates = Pick<Rates, 'cpuCoreHourUSD' | 'memoryGiBHourUSD'>;

export interface RunRates extends HourlyRates {
  time: number;
}

/** Those of the latest run by the hour's end, or else of the first. `runs` are oldest first. */
export function ratesOfHour(runs: readonly RunRates[], hour: number): HourlyRates {
  return runs.findLast(({ time }) => time <= hour + HOUR) ?? runs[0] ?? DEFAULT_RATES;
}

export function sameRates(a: HourlyRates, b: HourlyRates): boolean {
  return a.cpuCoreHourUSD === b.cpuCoreHourUSD && a.memoryGiBHourUSD === b.memoryGiBHourUSD;
}
