import type { ConsoleModule } from '../module.ts';

export const fleet: ConsoleModule = {
  routes: [
    {
      path: '/clusters',
      load: () => import('./clusters/clusters.tsx'),
      nav: { section: 'Rightsizing', label: 'Clusters', position: 6 },
    },
    { path: '/clusters/new', load: () => import('./clusters/wizard.tsx'), needs: 'createCluster' },
    { path: '/clusters/:cluster', load: () => import('./clusters/cluster.tsx'), needs: 'getClusterAdmin' },
    {
      path: '/admin/datasources',
      load: () => import('./datasources/datasources.tsx'),
      needs: 'listDatasources',
      nav: { section: 'Administration', label: 'Datasources', position: 6 },
    },
    {
      path: '/admin/maintenance',
      load: () => import('./maintenance/maintenance.tsx'),
      needs: 'getMaintenance',
      nav: { section: 'Administration', label: 'Maintenance', position: 11 },
    },
  ],
};
