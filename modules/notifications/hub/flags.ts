import { durationFrom, setting, wholeNumberFrom } from '../../../platform/cli/arguments.ts';
import type { FlagGroup } from '../../../platform/cli/flag-group.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import { FIRST_RETRY, RATE_PER_MINUTE } from '../domain/pacing.ts';
import type { NotificationsOptions } from './context.ts';

export interface NotificationsFlags {
  notifyAllowHttp?: boolean;
  notifyRate?: number;
  notifyFirstRetry?: number;
}

export const notificationFlags: FlagGroup<NotificationsFlags, NotificationsOptions> = {
  heading: 'Notifications:',
  options: () => [
    setting('--notify-allow-http', 'let a channel have an http URL'),
    setting('--notify-rate <count>', `messages a minute for each channel (default: ${RATE_PER_MINUTE})`).argParser(
      wholeNumberFrom(1, 600),
    ),
    setting('--notify-first-retry <duration>', `the first wait after a failure (default: ${FIRST_RETRY}s)`).argParser(
      durationFrom(1, 15 * MINUTE),
    ),
  ],
  read: ({ notifyAllowHttp, notifyRate, notifyFirstRetry }) => ({
    allowHttp: notifyAllowHttp,
    rateLimit: notifyRate,
    firstRetry: notifyFirstRetry,
  }),
};
