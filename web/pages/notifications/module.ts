import type { ConsoleModule } from '../module.ts';

export const notifications: ConsoleModule = {
  routes: [
    {
      path: '/admin/notifications',
      load: () => import('./notifications.tsx'),
      needs: 'listNotificationChannels',
      nav: { section: 'Administration', label: 'Notifications', position: 9 },
    },
  ],
};
