import type { PageRoute } from './route.ts';

const section = 'Rightsizing';

export const rightsizingRoutes: PageRoute[] = [
  { path: '/', load: () => import('../pages/overview/overview.tsx'), nav: { section, label: 'Overview' } },
  {
    path: '/opportunities',
    load: () => import('../pages/opportunities/opportunities.tsx'),
    nav: { section, label: 'Opportunities' },
  },
  { path: '/workloads/:cluster/:namespace/:kind/:name', load: () => import('../pages/workload/workload.tsx') },
  { path: '/savings', load: () => import('../pages/savings/savings.tsx'), nav: { section, label: 'Savings' } },
  {
    path: '/nodes',
    load: () => import('../pages/nodes/nodes.tsx'),
    needs: 'getClusterCapacity',
    nav: { section, label: 'Nodes' },
  },
  { path: '/activity', load: () => import('../pages/activity/activity.tsx'), nav: { section, label: 'Activity' } },
  {
    path: '/admin',
    load: () => import('../pages/automation/automation.tsx'),
    nav: { section: 'Administration', label: 'Automation' },
  },
  { path: '/account', load: () => import('../pages/account/account.tsx') },
];
