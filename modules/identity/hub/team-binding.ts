import type { Db } from '../../../db/database.ts';
import { teamOf } from '../../../db/rightsizing/workloads.ts';
import { asOperatorOf, needsTeamRole, type Access, type Caller } from '../../../platform/domain/caller.ts';

/**
 * For a change that only a role on some teams allows, narrows the caller to the workload's team. The change's own
 * queries take that scope, so they refuse another team's workload, also one that changes hands meanwhile.
 */
export async function bindToTeam(db: Db, caller: Caller, access: Access, workloadId?: string): Promise<Caller> {
  if (!needsTeamRole(caller, access)) return caller;
  return asOperatorOf(caller, workloadId && (await teamOf(db, workloadId)));
}
