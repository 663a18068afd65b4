import { requireAdmin, type Caller } from '../../domain/access/caller.ts';

export interface GatedInput {
  overrideReadiness?: boolean;
}

/**
 * Every write that can lead to automatic changes passes here inside its transaction: policies, overrides, reverts and
 * approvals. A cluster's readiness refuses none of them. Returns what to add to the audit entry's `after`.
 */
export function passAutoPatchGate(caller: Caller, { overrideReadiness }: GatedInput): GatedInput {
  if (!overrideReadiness) return {};
  requireAdmin(caller, 'override readiness');
  return { overrideReadiness };
}
