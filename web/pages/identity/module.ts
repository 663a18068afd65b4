import type { ConsoleModule } from '../module.ts';

export const identity: ConsoleModule = {
  routes: [
    { path: '/account', load: () => import('./account.tsx') },
    {
      path: '/admin/teams',
      load: () => import('./teams/teams.tsx'),
      nav: { section: 'Administration', label: 'Teams', position: 7 },
    },
    {
      path: '/admin/access',
      load: () => import('./access/access.tsx'),
      needs: 'listUsers',
      nav: { section: 'Administration', label: 'Access', position: 8 },
    },
    {
      path: '/admin/audit',
      load: () => import('./audit/audit.tsx'),
      nav: { section: 'Administration', label: 'Audit log', position: 10 },
    },
  ],
};
