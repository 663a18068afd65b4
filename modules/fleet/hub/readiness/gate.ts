import type { Transaction } from '../../../../db/database.ts';
import { EVERYTHING, requireAdmin, type Caller } from '../../../../platform/domain/caller.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { assessClusters } from './readiness.ts';

export interface GatedInput {
  overrideReadiness?: boolean;
}

/**
 * Every write that can lead to automatic changes passes here inside its transaction: policies, overrides, reverts and
 * approvals. `clusters` are those in which it newly allows them. Returns what to add to the audit entry's `after`.
 */
export async function passAutoPatchGate(
  tx: Transaction,
  caller: Caller,
  { overrideReadiness }: GatedInput,
  clusters: readonly string[],
): Promise<GatedInput> {
  if (overrideReadiness) {
    requireAdmin(caller, 'override readiness');
    return { overrideReadiness };
  }
  const unready = [...(await assessClusters(tx, EVERYTHING, clusters))]
    .filter(([, { state }]) => state !== 'AutomationReady')
    .map(([cluster, { state, blockedBy }]) => `${cluster} is ${state} (${listSome(blockedBy, 3)})`);
  if (unready.length === 0) return {};
  throw new Problem(
    409,
    'cluster_not_automation_ready',
    `Automatic changes need AutomationReady, but ${listSome(unready)}. GET /v1/clusters/{cluster}/readiness has the ` +
      'remedies. An admin may go ahead with overrideReadiness.',
  );
}
