import type { PageRoute } from './route.ts';

const section = 'Administration';

export const adminRoutes: PageRoute[] = [
  { path: '/admin/pricing', load: () => import('../pages/pricing/pricing.tsx'), nav: { section, label: 'Pricing' } },
  {
    path: '/admin/datasources',
    load: () => import('../pages/datasources/datasources.tsx'),
    needs: 'listDatasources',
    nav: { section, label: 'Datasources' },
  },
  { path: '/admin/teams', load: () => import('../pages/teams/teams.tsx'), nav: { section, label: 'Teams' } },
  {
    path: '/admin/access',
    load: () => import('../pages/access/access.tsx'),
    needs: 'listUsers',
    nav: { section, label: 'Access' },
  },
  {
    path: '/admin/notifications',
    load: () => import('../pages/notifications/notifications.tsx'),
    needs: 'listNotificationChannels',
    nav: { section, label: 'Notifications' },
  },
  { path: '/admin/audit', load: () => import('../pages/audit/audit.tsx'), nav: { section, label: 'Audit log' } },
  {
    path: '/admin/maintenance',
    load: () => import('../pages/maintenance/maintenance.tsx'),
    needs: 'getMaintenance',
    nav: { section, label: 'Maintenance' },
  },
];
