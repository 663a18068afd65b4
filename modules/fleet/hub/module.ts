import { v7 as uuid } from 'uuid';
import { holdCluster, recordHeartbeat } from '../../../db/fleet/clusters.ts';
import { DELETED_DATASOURCES } from '../../../db/fleet/datasources.ts';
import { CHECK_IN_EVERY, forgetReplicas } from '../../../db/fleet/maintenance.ts';
import { CHECKS_JOB, requestChecks } from '../../../db/fleet/readiness/checks.ts';
import { OLD_READINESS_HISTORY } from '../../../db/fleet/readiness/history.ts';
import { OLD_SETTINGS } from '../../../db/fleet/settings.ts';
import { deleteExpired, type Expiry } from '../../../db/retention.ts';
import { handlers } from '../../../handlers/fleet/index.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { DAY, MINUTE } from '../../../platform/domain/time.ts';
import { Extensions } from '../../../platform/hub/extensions.ts';
import type { Job } from '../../../platform/hub/jobs.ts';
import { moduleOf } from '../../../platform/hub/module.ts';
import { place } from '../../../platform/hub/secrets.ts';
import { identity } from '../../identity/hub/module.ts';
import { discoverClusters } from './clusters/discovery.ts';
import type { FleetHub } from './context.ts';
import { datasourceContext } from './datasources/connection.ts';
import { Datasources } from './datasources/sources.ts';
import { maintenanceFlags, storeFlags } from './flags.ts';
import { contactFamilies, readinessFamilies } from './gauges.ts';
import { stayCheckedIn } from './maintenance/components.ts';
import { checkIfDue } from './maintenance/update-check.ts';
import { noteAllReadiness } from './readiness/history.ts';
import { runDueChecks } from './readiness/hub-checks.ts';

/** Seconds. */
const LOOK_EVERY = 15;

const EXPIRIES: Expiry[] = [
  OLD_READINESS_HISTORY,
  OLD_SETTINGS,
  DELETED_DATASOURCES,
  { table: 'component_check_ins', column: 'last_seen_at', keepFor: DAY },
  // Long overdue, so no replica has that URL any more.
  { table: 'update_checks', column: 'next_check_at', keepFor: 30 * DAY },
];

export const fleet = moduleOf<FleetHub>()({
  needs: { identity },
  flags: [storeFlags, maintenanceFlags],
  create(given) {
    const { db, secrets, destinations, sample, options } = given;
    given.identity.extensions.add({ onAgentSeen: recordHeartbeat, holdCluster });
    return {
      ...given,
      extensions: new Extensions(),
      datasources: new Datasources({
        db,
        secrets,
        destinations,
        local: options.prometheus,
        queryApiOnly: options.queryApiOnly,
        sample,
      }),
      replicaId: uuid(),
      discovery: { isUnderWay: false },
    };
  },
  handlers,
  async prepare({ db, isShared }) {
    if (!isShared) await forgetReplicas(db);
    await requestChecks(db, EVERYTHING);
  },
  jobs: jobsOf,
  gauges: { readiness: readinessFamilies, clusters: contactFamilies },
  async retention({ db }, stopping) {
    for (const expiry of EXPIRIES) await deleteExpired(db, expiry, stopping);
  },
  sealed: [
    place('datasources', 'sealed_secrets', { id: 'id', url: `settings ->> 'url'` }, ({ id, url }) =>
      datasourceContext(id, url),
    ),
  ],
});

function jobsOf(hub: FleetHub): Job[] {
  const discovery: Job = {
    name: 'cluster-discovery',
    every: LOOK_EVERY,
    onEveryReplica: true,
    run: (stopping) => discoverClusters(hub, stopping),
  };
  return [
    { name: CHECKS_JOB, every: LOOK_EVERY, run: (stopping) => runDueChecks(hub, stopping) },
    // Apart from the checks, so that a store that hangs does not hide an agent that has fallen silent.
    { name: 'readiness-watch', every: LOOK_EVERY, run: () => noteAllReadiness(hub) },
    { name: 'check-in', every: CHECK_IN_EVERY, onEveryReplica: true, run: (stopping) => stayCheckedIn(hub, stopping) },
    { name: 'update-check', every: MINUTE, run: (stopping) => checkIfDue(hub, stopping) },
    ...(hub.options.prometheus ? [discovery] : []),
  ];
}
