import { DAY, MINUTE } from '../../../platform/domain/time.ts';

/** Seconds. A namespace may set its own `maxWait` and `idleTimeout`. */
export interface LeaseSettings {
  maxWait: number;
  /** Zero is off. */
  idleTimeout: number;
  /** How long a lease outlives its exporter's connection. */
  exporterGrace: number;
  preemptNotice: number;
}

export const DEFAULT_LEASE_SETTINGS: LeaseSettings = {
  maxWait: DAY,
  idleTimeout: 0,
  exporterGrace: 5 * MINUTE,
  preemptNotice: MINUTE,
};

/** What a decision needs besides the lab. */
export interface Moment {
  now: number;
  /** Since when some replica has been serving without a break. Time before that counts against nobody. */
  upSince: number;
  settings: LeaseSettings;
}
