import type { Transaction } from '../../../db/database.ts';
import { lockAllClusters } from '../../../db/fleet/workloads.ts';
import { deleteExpired } from '../../../db/retention.ts';
import { rightsizingExpiries } from '../../../db/rightsizing/expiries.ts';
import { retireAllWorkloads } from '../../../db/rightsizing/presence.ts';
import { endSchedule, makeDue, releaseClaims, startSchedule } from '../../../db/rightsizing/schedule.ts';
import { countByTeam } from '../../../db/rightsizing/workload-totals.ts';
import { teamOf } from '../../../db/rightsizing/workloads.ts';
import { handlers } from '../../../handlers/rightsizing/index.ts';
import { durationFrom, setting } from '../../../platform/cli/arguments.ts';
import type { FlagGroup } from '../../../platform/cli/flag-group.ts';
import { EVERYTHING, type Scope } from '../../../platform/domain/caller.ts';
import { DAY, HOUR, MINUTE } from '../../../platform/domain/time.ts';
import { Extensions } from '../../../platform/hub/extensions.ts';
import { moduleOf } from '../../../platform/hub/module.ts';
import { fleet } from '../../fleet/hub/module.ts';
import { identity } from '../../identity/hub/module.ts';
import { notifications } from '../../notifications/hub/module.ts';
import { sampleFleet } from '../adapters/sample/fleet.ts';
import { LAPSES } from '../domain/automation.ts';
import { lapseApprovals, noteExpiredApprovals } from './automation/lapses.ts';
import { resumeEndedPauses } from './automation/pauses.ts';
import type { RightsizingHub, RightsizingOptions } from './context.ts';
import { digestOfAdvice } from './digest.ts';
import { enforcePolicies, resolveStoredWorkloads } from './policy/enforcement.ts';
import { discardHistory, PRUNE_JOB, pruneHistory } from './recommender/history.ts';
import { recommenderJob } from './recommender/runs.ts';
import { openSource } from './recommender/source.ts';
import { historyNeeded } from './settings.ts';
import { readSyncState } from './sync/config.ts';
import { assignTeams, recordTotals } from './teams.ts';

/** Seconds. */
const EXPIRE_EVERY = 2;

const flags: FlagGroup<RightsizingOptions, RightsizingOptions> = {
  heading: 'Rightsizing:',
  options: () => [
    setting('--interval <duration>', 'between recommender runs')
      .argParser(durationFrom(MINUTE, 7 * DAY))
      .default(DAY, '24h'),
  ],
  read: ({ interval }) => ({ interval }),
};

export const rightsizing = moduleOf<RightsizingHub>()({
  needs: { identity, fleet, notifications },
  flags: [flags],
  create(given) {
    const hub: RightsizingHub = {
      ...given,
      extensions: new Extensions(),
      openSource: (cluster, signal) => openSource(given.fleet, cluster, signal),
    };
    given.identity.extensions.add({
      beforeTeamsChange: lockAllClusters,
      afterTeamsChange: (tx) => assignTeams(hub, tx),
      countByTeam,
      teamOfWorkload: teamOf,
    });
    given.fleet.extensions.add({
      onClusterBound: startSchedule,
      onPolicySourceChanged: (tx, cluster) => enforcePolicies(hub, tx, { cluster }),
      onClusterDeleted: (tx, scope, cluster) => forgetCluster(hub, tx, scope, cluster),
      readSyncState,
      historyNeeded: (cluster) => historyNeeded(hub, cluster),
      sampleClusters: sampleFleet,
    });
    given.notifications.extensions.add({ digestOfAdvice });
    return hub;
  },
  handlers,
  async prepare(hub) {
    const { db, isShared } = hub;
    await db.transaction((tx) => assignTeams(hub, tx));
    await resolveStoredWorkloads(hub);
    if (!isShared) await releaseClaims(db);
    await makeDue(db, EVERYTHING);
  },
  jobs: (hub) => [
    recommenderJob(hub),
    { name: 'pause-expiry', every: EXPIRE_EVERY, onEveryReplica: true, run: () => resumeEndedPauses(hub) },
    { name: 'approval-expiry', every: EXPIRE_EVERY, onEveryReplica: true, run: () => noteExpiredApprovals(hub) },
    { name: PRUNE_JOB, every: HOUR, run: (stopping) => pruneHistory(hub, stopping) },
  ],
  async retention({ db, auditRetention }, stopping) {
    for (const expiry of rightsizingExpiries(db, auditRetention)) await deleteExpired(db, expiry, stopping);
  },
});

async function forgetCluster(hub: RightsizingHub, tx: Transaction, scope: Scope, cluster: string): Promise<void> {
  await endSchedule(tx, cluster);
  await discardHistory(tx, scope, { cluster });
  await lapseApprovals(hub, tx, { cluster }, LAPSES.clusterDeleted);
  await retireAllWorkloads(tx, cluster);
  await recordTotals(hub, tx, cluster);
}
