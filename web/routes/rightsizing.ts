import type { PageRoute } from './route.ts';

export const rightsizingRoutes: PageRoute[] = [
  {
    path: '/',
    load: () => import('../pages/overview/overview.tsx'),
    nav: { section: 'Rightsizing', label: 'Overview' },
  },
  {
    path: '/admin',
    load: () => import('../pages/automation/automation.tsx'),
    nav: { section: 'Administration', label: 'Automation' },
  },
  { path: '/account', load: () => import('../pages/account/account.tsx') },
];
