import type { ReconcilerId } from '../../generated/crds.ts';
import type { CapacitySource } from '../../modules/rightsizing/agent/agent.ts';
import type { AgentModule } from '../../platform/agent/part.ts';

const loadCapacity = async (): Promise<CapacitySource> =>
  (await import('../../modules/cost/agent/capacity.ts')).capacity;

const LISTED = [
  (await import('../../modules/rightsizing/agent/module.ts')).rightsizing({ loadCapacity }),
  (await import('../../modules/leases/agent/module.ts')).leases,
  (await import('../../modules/tenants/agent/module.ts')).tenants,
];

export const MODULES: readonly AgentModule[] = LISTED;

type ReconcilersOf<Module> = Module extends { load(): Promise<{ reconcilers: infer Own }> } ? keyof Own : never;
type None<Unbound extends never> = Unbound;

/** A CRD whose reconciler no module lists does not compile. */
export type UnboundReconcilers = None<Exclude<ReconcilerId, ReconcilersOf<(typeof LISTED)[number]>>>;
