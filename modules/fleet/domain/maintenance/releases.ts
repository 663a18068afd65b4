import { DAY, HOUR } from '../../../../platform/domain/time.ts';

export const CHECK_EVERY = DAY;

export interface Release {
  /** A semantic version, without a leading v. */
  version: string;
  isPrerelease: boolean;
  name?: string;
  url?: string;
  publishedAt?: string;
}

/** `chance` is from 0 to 1, and spreads out the hubs that were started together. */
export function nextCheckIn(interval: number, hasFailed: boolean, chance: number): number {
  return hasFailed ? Math.min(interval, HOUR) : interval + chance * Math.min(interval / 10, HOUR);
}
