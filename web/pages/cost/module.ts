import type { ConsoleModule } from '../module.ts';

export const cost: ConsoleModule = {
  routes: [
    {
      path: '/savings',
      load: () => import('./savings/savings.tsx'),
      nav: { section: 'Rightsizing', label: 'Savings', position: 3 },
    },
    {
      path: '/nodes',
      load: () => import('./nodes/nodes.tsx'),
      needs: 'getClusterCapacity',
      nav: { section: 'Rightsizing', label: 'Nodes', position: 4 },
    },
    {
      path: '/ledger',
      load: () => import('./ledger/ledger.tsx'),
      needs: 'getLedger',
      nav: { section: 'Shared capacity', label: 'Ledger', position: 3 },
    },
    {
      path: '/admin/pricing',
      load: () => import('./pricing/pricing.tsx'),
      nav: { section: 'Administration', label: 'Pricing', position: 5 },
    },
  ],
};
