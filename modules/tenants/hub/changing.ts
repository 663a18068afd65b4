import type { Transaction } from '../../../db/database.ts';
import { makeJobDue } from '../../../db/jobs.ts';
import { lockTenantsOf } from '../../../db/tenants/clusters.ts';
import type { Caller, Scope } from '../../../platform/domain/caller.ts';
import { recordChange, type Outcome } from '../../identity/hub/audited.ts';
import type { TenantsHub } from './context.ts';

/** Its key is a cluster's name. */
export const TENANTS_TOPIC = 'tenants';
export const EXPIRY_JOB = 'tenant-expiry';
export const NO_REASON = 'No reason given';

export interface Author {
  caller: Caller;
  reason?: string;
}

/** A transaction that holds the lock on one cluster's tenants. `work` may run more than once. */
export function withTenantsOf<T>(
  { turns }: TenantsHub,
  scope: Scope,
  cluster: string,
  work: (tx: Transaction) => Promise<T>,
): Promise<T> {
  return turns.take(`tenants ${cluster}`, async (tx) => {
    await lockTenantsOf(tx, scope, cluster);
    return work(tx);
  });
}

/** A change to what the hub wants in one cluster: in its turn, audited, and passed on to the agent at once. */
export async function changingTenants<T>(
  hub: TenantsHub,
  cluster: string,
  { caller, reason = NO_REASON }: Author,
  work: (tx: Transaction) => Promise<Outcome<T>>,
): Promise<T> {
  const result = await withTenantsOf(hub, caller.scope, cluster, async (tx) => {
    const { result, changes } = await work(tx);
    for (const change of changes) await recordChange(hub.identity, tx, { ...change, actor: caller.actor, reason });
    if (changes.length > 0) await makeJobDue(tx, EXPIRY_JOB);
    return result;
  });
  hub.hints.send(TENANTS_TOPIC, cluster);
  hub.wakeJobs();
  return result;
}
