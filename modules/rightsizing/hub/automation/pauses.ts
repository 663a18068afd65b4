import { databaseTime, type Db } from '../../../../db/database.ts';
import { getCluster, listClusters } from '../../../../db/fleet/clusters.ts';
import { claimEndedPauses, FLEET, readPauses, updatePause } from '../../../../db/rightsizing/pauses.ts';
import { ANY_VERSION, type Revision } from '../../../../db/versioned.ts';
import type { Automation, AutomationUpdate, FleetAutomation } from '../../../../generated/models.ts';
import { requireAdmin, SYSTEM, type Caller, type Scope } from '../../../../platform/domain/caller.ts';
import { audited } from '../../../identity/hub/audited.ts';
import type { Change } from '../../../identity/hub/context.ts';
import { parseResumeAt, resumesSooner } from '../../domain/automation.ts';
import type { RightsizingHub } from '../context.ts';

const TIME_IS_UP = 'The pause reached its resumeAt';

export async function describeAutomation(db: Db, scope: Scope): Promise<FleetAutomation> {
  const pauses = await readPauses(db, scope);
  const clusters = (await listClusters(db, scope)).map(({ name }) => {
    const automation = pauses.of(name);
    return { cluster: name, automation, paused: automation.paused || pauses.fleet.paused };
  });
  return { fleet: pauses.fleet, clusters };
}

/** Without a cluster it is for the fleet. If-Match is optional, so that nothing delays a pause in an emergency. */
export function setAutomation(
  hub: RightsizingHub,
  caller: Caller,
  { cluster, ifMatch }: { cluster?: string; ifMatch: string | undefined },
  input: AutomationUpdate,
): Promise<Automation> {
  const { paused, reason } = input;
  const target = cluster ?? FLEET;
  return audited(hub.identity, { caller, reason }, async (tx) => {
    const isProd = cluster === undefined || (await getCluster(tx, caller.scope, cluster)).environment === 'prod';
    const resumeAt = parseResumeAt(input, await databaseTime(tx));
    const edit = { target, actor: caller.actor, ifMatch: ifMatch ?? ANY_VERSION } as const;
    const revision = await updatePause(tx, edit, { paused, reason, resumeAt });
    if (isProd && resumesSooner(revision.before, revision.after)) {
      requireAdmin(caller, `end or shorten the pause of ${cluster ? 'a prod cluster' : 'the fleet'}`);
    }
    return { result: revision.after, changes: [changeOf(target, revision)] };
  });
}

export function resumeEndedPauses(hub: RightsizingHub): Promise<void> {
  return audited(hub.identity, { caller: SYSTEM, reason: TIME_IS_UP }, async (tx) => {
    const changes: Change[] = [];
    for (const target of await claimEndedPauses(tx)) {
      const edit = { target, actor: SYSTEM.actor, ifMatch: ANY_VERSION } as const;
      changes.push(changeOf(target, await updatePause(tx, edit, { paused: false, reason: TIME_IS_UP })));
    }
    return { result: undefined, changes };
  });
}

function changeOf(target: string, { before, after }: Revision<Automation>): Change {
  return {
    action: after.paused ? 'AutomationPaused' : 'AutomationResumed',
    target: { type: 'automation', id: target, cluster: target === FLEET ? undefined : target },
    version: after.version,
    before,
    after,
  };
}
