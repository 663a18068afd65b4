import type { AgentModule } from '../../../platform/agent/part.ts';

export const leases = {
  name: 'leases',
  needsHub: true,
  load: () => import('./part.ts'),
} satisfies AgentModule;
