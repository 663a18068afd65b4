import type { NotificationsOptions } from '../../../services/notifications/options.ts';
import type { OptionGroup } from './group.ts';

export const notifications: OptionGroup<object, NotificationsOptions> = {
  heading: 'Notifications:',
  options: () => [],
  read: () => ({}),
};
