import { durationFrom, setting } from '../../../platform/cli/arguments.ts';
import type { FlagGroup } from '../../../platform/cli/flag-group.ts';
import { DAY, HOUR } from '../../../platform/domain/time.ts';
import type { LeasesOptions } from './context.ts';

export interface Flags {
  leaseMaxWait?: number;
  leaseIdleTimeout?: number;
  leaseExporterGrace?: number;
  leasePreemptNotice?: number;
  leaseHistory?: number;
}

export const leaseFlags: FlagGroup<Flags, LeasesOptions> = {
  heading: 'Device leases:',
  options: () => [
    setting('--lease-max-wait <duration>', 'how long a lease may wait for a device (default: 24h)').argParser(
      durationFrom(1, 365 * DAY),
    ),
    setting(
      '--lease-idle-timeout <duration>',
      'end a lease that nobody connects to for so long (default: never)',
    ).argParser(durationFrom(0, 365 * DAY)),
    setting('--lease-exporter-grace <duration>', 'how long a lease outlives its exporter (default: 5m)').argParser(
      durationFrom(1, 365 * DAY),
    ),
    setting('--lease-preempt-notice <duration>', 'the notice that a spot lease gets (default: 1m)').argParser(
      durationFrom(0, 24 * HOUR),
    ),
    setting('--lease-history <duration>', 'how long an ended lease is listed (default: 720h, 30 days)').argParser(
      durationFrom(HOUR, 3650 * DAY),
    ),
  ],
  read: (flags) => ({
    maxWait: flags.leaseMaxWait,
    idleTimeout: flags.leaseIdleTimeout,
    exporterGrace: flags.leaseExporterGrace,
    preemptNotice: flags.leasePreemptNotice,
    history: flags.leaseHistory,
  }),
};
