import type { Transaction } from '../../../db/database.ts';
import { lockAllClusters } from '../../../db/fleet/workloads.ts';
import { listTeams } from '../../../db/identity/teams.ts';
import { recordRunTotals } from '../../../db/rightsizing/run-totals.ts';
import { listGroups, markAssigned, moveGroups } from '../../../db/rightsizing/team-assignment.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { teamChooser } from '../../identity/domain/ownership.ts';
import { ownerLabelOf } from '../../identity/hub/teams.ts';
import type { RightsizingHub } from './context.ts';

/**
 * With a cluster, whose lock the caller holds, this places the workloads that are new or have new labels. Without one
 * it goes over all of them, as is needed when the rules may have changed.
 */
export async function assignTeams(hub: RightsizingHub, tx: Transaction, cluster?: string): Promise<void> {
  if (cluster === undefined) await lockAllClusters(tx);
  const candidates = { ownerLabel: ownerLabelOf(hub.identity), cluster };
  const groups = await listGroups(tx, candidates);
  if (groups.length === 0) return;

  const choose = teamChooser(await listTeams(tx, EVERYTHING), candidates.ownerLabel);
  const moves = groups.flatMap((group) => {
    const team = choose(group);
    return team === group.team ? [] : { ...group, team };
  });
  if (moves.length > 0) {
    // The trend ends at the summary's figure, so it cannot wait for the next run.
    for (const affected of await moveGroups(tx, candidates, moves)) await recordTotals(hub, tx, affected);
  }
  await markAssigned(tx, candidates);
}

/** After a cluster's workloads or their teams have changed: for the savings trend and for the ledger. */
export async function recordTotals(hub: RightsizingHub, tx: Transaction, cluster: string): Promise<void> {
  await recordRunTotals(tx, cluster);
  await hub.extensions.run('onTotalsChanged', tx, cluster);
}
