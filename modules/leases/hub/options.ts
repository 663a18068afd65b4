import { DEFAULT_LEASE_SETTINGS, type LeaseSettings } from '../domain/settings.ts';
import { DAY } from '../../../platform/domain/time.ts';

export interface LeasesOptions extends Partial<LeaseSettings> {
  /** Seconds for which an ended lease is listed. */
  history?: number;
}

export const DEFAULT_HISTORY = 30 * DAY;

export function settingsOf(options: LeasesOptions = {}): LeaseSettings {
  const { maxWait, idleTimeout, exporterGrace, preemptNotice } = DEFAULT_LEASE_SETTINGS;
  return {
    maxWait: options.maxWait ?? maxWait,
    idleTimeout: options.idleTimeout ?? idleTimeout,
    exporterGrace: options.exporterGrace ?? exporterGrace,
    preemptNotice: options.preemptNotice ?? preemptNotice,
  };
}
