// Each part of the agent lists its reconcilers in its own index, by the `operationId` annotations of the CRDs.
import type { ReconcilerId } from '../../generated/crds.ts';
import type { reconcilers as leases } from '../../modules/leases/agent/reconcilers.ts';
import type { reconcilers as rightsizing } from '../../modules/rightsizing/agent/reconcilers/index.ts';
import type { reconcilers as tenants } from '../../modules/tenants/agent/reconcilers.ts';

type OneForEachCrd<Bound extends Record<ReconcilerId, unknown>> = Bound;

/** A CRD whose reconciler no part lists does not compile. */
export type BoundReconcilers = OneForEachCrd<typeof rightsizing & typeof leases & typeof tenants>;
