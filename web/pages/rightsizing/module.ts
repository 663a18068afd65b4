import type { ConsoleModule } from '../module.ts';

export const rightsizing: ConsoleModule = {
  routes: [
    {
      path: '/',
      load: () => import('./overview/overview.tsx'),
      nav: { section: 'Rightsizing', label: 'Overview', position: 1 },
    },
    {
      path: '/opportunities',
      load: () => import('./opportunities/opportunities.tsx'),
      nav: { section: 'Rightsizing', label: 'Opportunities', position: 2 },
    },
    { path: '/workloads/:cluster/:namespace/:kind/:name', load: () => import('./workload/workload.tsx') },
    {
      path: '/activity',
      load: () => import('./activity.tsx'),
      nav: { section: 'Rightsizing', label: 'Activity', position: 5 },
    },
    {
      path: '/admin',
      load: () => import('./automation/automation.tsx'),
      nav: { section: 'Administration', label: 'Automation', position: 1 },
    },
    {
      path: '/admin/policies',
      load: () => import('./policies/policies.tsx'),
      needs: 'listPolicies',
      nav: { section: 'Administration', label: 'Policies', position: 2 },
    },
    { path: '/admin/policies/new', load: () => import('./policies/new-policy.tsx'), needs: 'createPolicy' },
    { path: '/admin/policies/:id', load: () => import('./policies/policy.tsx'), needs: 'getPolicy' },
    {
      path: '/admin/defaults',
      load: () => import('./policies/defaults.tsx'),
      needs: 'listPolicies',
      nav: { section: 'Administration', label: 'Defaults', position: 3 },
    },
    {
      path: '/admin/recommender',
      load: () => import('./recommender/recommender.tsx'),
      needs: 'listSettingsVersions',
      nav: { section: 'Administration', label: 'Recommender', position: 4 },
    },
  ],
};
