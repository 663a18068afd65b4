import { DAY } from '../../../platform/domain/time.ts';
import type { RetentionOptions } from '../../../platform/hub/retention.ts';
import { durationFrom, setting } from '../../../platform/cli/arguments.ts';
import type { OptionGroup } from '../../../platform/cli/flag-group.ts';

export const retention: OptionGroup<{ auditRetention?: number }, RetentionOptions> = {
  heading: 'Retention:',
  options: () => [
    setting(
      '--audit-retention <duration>',
      'how long events and changes are kept (default: 9600h, 400 days)',
    ).argParser(durationFrom(7 * DAY, 36_500 * DAY)),
  ],
  read: ({ auditRetention }) => ({ audit: auditRetention }),
};
