import { DAY } from '../../../domain/time.ts';
import type { RetentionOptions } from '../../../services/retention.ts';
import { durationFrom, setting } from '../../arguments.ts';
import type { OptionGroup } from './group.ts';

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
