import type { ConsoleModule } from '../module.ts';

export const leases: ConsoleModule = {
  routes: [
    {
      path: '/leases',
      load: () => import('./leases.tsx'),
      needs: 'listLeases',
      nav: { section: 'Shared capacity', label: 'Leases', position: 1 },
    },
  ],
};
