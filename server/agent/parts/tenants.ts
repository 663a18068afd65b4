import { reconcilers } from '../../../controllers/tenants/index.ts';
import { runReconcilers } from '../../../controllers/runtime/reconcilers.ts';
import type { Part, Runtime } from '../part.ts';

export function createPart({ log }: Runtime): Part {
  return {
    lease: 'allot-agent-tenants',
    needs: { crds: [], cluster: [], manifest: 'deploy/agent/tenants.yaml' },
    lead: (leading) => runReconcilers(reconcilers, undefined, leading, log).ended,
    vitals: () => ({ following: true }),
  };
}
