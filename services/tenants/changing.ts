import type { Transaction } from '../../db/database.ts';
import { makeJobDue } from '../../db/jobs.ts';
import { lockTenantsOf } from '../../db/tenants/clusters.ts';
import type { Caller } from '../../domain/access/caller.ts';
import { audited, type Outcome } from '../audit/audited.ts';
import type { Hub } from '../hub.ts';

/** Its key is a cluster's name. */
export const TENANTS_TOPIC = 'tenants';
export const EXPIRY_JOB = 'tenant-expiry';
export const NO_REASON = 'No reason given';

export interface Author {
  caller: Caller;
  reason?: string;
}

/** A change to what the hub wants in one cluster: in its turn, audited, and passed on to the agent at once. */
export async function changingTenants<T>(
  hub: Hub,
  cluster: string,
  { caller, reason = NO_REASON }: Author,
  work: (tx: Transaction) => Promise<Outcome<T>>,
): Promise<T> {
  const result = await audited(hub.db, { caller, reason }, async (tx) => {
    await lockTenantsOf(tx, caller.scope, cluster);
    const outcome = await work(tx);
    if (outcome.changes.length > 0) await makeJobDue(tx, EXPIRY_JOB);
    return outcome;
  });
  hub.hints.send(TENANTS_TOPIC, cluster);
  hub.wakeJobs();
  return result;
}
