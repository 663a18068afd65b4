import type { PageRoute } from './route.ts';

const section = 'Shared capacity';

export const capacityRoutes: PageRoute[] = [
  {
    path: '/leases',
    load: () => import('../pages/leases/leases.tsx'),
    needs: 'listLeases',
    nav: { section, label: 'Leases' },
  },
  {
    path: '/tenants',
    load: () => import('../pages/tenants/tenants.tsx'),
    needs: 'listAllTenants',
    nav: { section, label: 'Tenants' },
  },
  { path: '/tenants/:cluster/:name', load: () => import('../pages/tenants/tenant.tsx'), needs: 'getTenant' },
  {
    path: '/ledger',
    load: () => import('../pages/ledger/ledger.tsx'),
    needs: 'getLedger',
    nav: { section, label: 'Ledger' },
  },
];
