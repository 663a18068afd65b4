import { lazy } from 'react';
import type { ConsoleModule } from '../module.ts';

export const tenants: ConsoleModule = {
  routes: [
    {
      path: '/tenants',
      load: () => import('./tenants.tsx'),
      needs: 'listAllTenants',
      nav: { section: 'Shared capacity', label: 'Tenants', position: 2 },
    },
    { path: '/tenants/:cluster/:name', load: () => import('./tenant.tsx'), needs: 'getTenant' },
  ],
  teamColumn: {
    title: 'Tenant budget',
    Notice: lazy(async () => ({ default: (await import('./team-budget.tsx')).Notice })),
    Cell: lazy(async () => ({ default: (await import('./team-budget.tsx')).Cell })),
    Action: lazy(async () => ({ default: (await import('./team-budget.tsx')).Action })),
  },
};
