import { readAgents } from '../../../db/fleet/agents.ts';
import { getCluster } from '../../../db/fleet/clusters.ts';
import { currentEpoch, recordEpochConfirmation } from '../../../db/fleet/epoch.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { CLUSTER_TOPIC } from '../../../platform/hub/long-poll.ts';
import { audited } from '../../identity/hub/audited.ts';
import { clusterTarget } from './clusters/representation.ts';
import type { FleetHub } from './context.ts';

export async function confirmEpoch(hub: FleetHub, caller: Caller, name: string, reason: string): Promise<void> {
  await audited(hub.identity, { caller, reason }, async (tx) => {
    await getCluster(tx, caller.scope, name);
    const followed = (await readAgents(tx, caller.scope, [name])).get(name)?.followed_epoch;
    const epoch = await currentEpoch(tx);
    await recordEpochConfirmation(tx, name, epoch);
    const [before, after] = [{ epoch: followed ?? undefined }, { epoch }];
    return {
      result: undefined,
      changes: [{ action: 'ClusterEpochConfirmed', target: clusterTarget(name), before, after }],
    };
  });
  hub.hints.send(CLUSTER_TOPIC, name);
}
