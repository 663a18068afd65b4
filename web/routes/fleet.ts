// The clusters, and the rules that hold in them.
import type { PageRoute } from './route.ts';

const section = 'Administration';

export const fleetRoutes: PageRoute[] = [
  {
    path: '/clusters',
    load: () => import('../pages/clusters/clusters.tsx'),
    nav: { section: 'Rightsizing', label: 'Clusters' },
  },
  { path: '/clusters/new', load: () => import('../pages/clusters/wizard.tsx'), needs: 'createCluster' },
  { path: '/clusters/:cluster', load: () => import('../pages/clusters/cluster.tsx'), needs: 'getClusterAdmin' },
  {
    path: '/admin/policies',
    load: () => import('../pages/policies/policies.tsx'),
    needs: 'listPolicies',
    nav: { section, label: 'Policies' },
  },
  { path: '/admin/policies/new', load: () => import('../pages/policies/new-policy.tsx'), needs: 'createPolicy' },
  { path: '/admin/policies/:id', load: () => import('../pages/policies/policy.tsx'), needs: 'getPolicy' },
  {
    path: '/admin/defaults',
    load: () => import('../pages/policies/defaults.tsx'),
    needs: 'listPolicies',
    nav: { section, label: 'Defaults' },
  },
  {
    path: '/admin/recommender',
    load: () => import('../pages/recommender/recommender.tsx'),
    needs: 'listSettingsVersions',
    nav: { section, label: 'Recommender' },
  },
];
