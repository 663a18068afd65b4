import { reconcilers } from '../../../controllers/leases/index.ts';
import { runReconcilers } from '../../../controllers/runtime/reconcilers.ts';
import type { Part, Runtime } from '../part.ts';

export function createPart({ log }: Runtime): Part {
  return {
    lease: 'allot-agent-leases',
    needs: { crds: [], cluster: [], manifest: 'deploy/agent/leases.yaml' },
    lead: (leading) => runReconcilers(reconcilers, undefined, leading, log).ended,
    vitals: () => ({ following: true }),
  };
}
