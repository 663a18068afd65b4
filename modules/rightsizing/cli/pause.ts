import { bodyOf, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { requireClusters, withHub } from '../../../platform/cli/connection.ts';
import { deadlineOf, type DeadlineFlags, type WriteFlags } from '../../../platform/cli/options.ts';
import { remark, shortTime, show } from '../../../platform/cli/output.ts';
import { listSome } from '../../../platform/domain/text.ts';

export interface PauseFlags extends WriteFlags, DeadlineFlags {
  fleet?: boolean;
}

export function setPaused(paused: boolean, cluster: string | undefined, flags: PauseFlags): Promise<void> {
  // The fleet is never the default, so that an empty variable in a script does not resume everything.
  if (flags.fleet ? cluster !== undefined : !cluster) throw new UsageError('Name one cluster, or give --fleet.');
  const body = { paused, resumeAt: deadlineOf(flags), reason: flags.reason };
  return withHub(flags, async (hub) => {
    if (cluster) await requireClusters(hub, [cluster]);
    const automation = await bodyOf(
      cluster
        ? hub.PUT('/v1/clusters/{cluster}/automation', { params: { path: { cluster } }, body })
        : hub.PUT('/v1/admin/automation', { body }),
    );
    const target = cluster ?? 'the fleet';
    const end = automation.resumeAt ? shortTime(automation.resumeAt) : `"allot resume ${cluster ?? '--fleet'}"`;
    await show(flags, automation, () => [paused ? `Paused ${target} until ${end}.` : `Resumed ${target}.`]);
    if (!paused) await remarkOnOtherPauses(hub, cluster);
  });
}

async function remarkOnOtherPauses(hub: HubClient, cluster: string | undefined): Promise<void> {
  const { fleet, clusters } = await bodyOf(hub.GET('/v1/admin/automation'));
  const paused = clusters.filter(({ automation }) => automation.paused).map((one) => one.cluster);
  if (cluster && fleet.paused) remark('The whole fleet is still paused. "allot resume --fleet" ends that.');
  if (!cluster && paused.length > 0) remark(`Still under a pause of their own: ${listSome(paused)}.`);
}
