import type { Database } from '../../db/database.ts';
import { expireJobClaims } from '../../db/jobs.ts';
import { forgetReplicas } from '../../db/fleet/check-ins.ts';
import { requestChecks } from '../../db/fleet/readiness/checks.ts';
import { makeDue, releaseClaims } from '../../db/rightsizing/schedule.ts';
import { EVERYTHING } from '../../platform/domain/caller.ts';
import { enterNewEpoch } from './backup/new-epoch.ts';
import { keepSampleApart, registerSampleFleet } from '../../modules/fleet/hub/clusters/first-clusters.ts';
import { loadConfigFile } from './config-file/load.ts';
import { readConfigFile } from './config-file/read.ts';
import type { Schema } from './config-file/shape.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import { resolveStoredWorkloads } from '../../modules/rightsizing/hub/policy/enforcement.ts';
import { assignTeams } from '../../modules/rightsizing/hub/team-assignment.ts';
import { registerSampleTeams } from '../../modules/identity/hub/teams/sample.ts';
import type { HubConfig } from './config.ts';
import { readContract } from '../../platform/hub/http/contract-files.ts';

/** Brings the database in line with how this hub was started, before the first request. */
export async function prepare(hub: Hub, { db, shared }: Database, config: HubConfig): Promise<void> {
  await db.transaction((tx) => enterNewEpoch(tx, { reason: 'The database was given a new epoch.' }));
  await keepSampleApart(hub);
  if (config.sample) {
    await registerSampleTeams(hub);
    await registerSampleFleet(hub);
  }
  if (config.configFile) await load(hub, config.configFile);
  await db.transaction((tx) => assignTeams(tx, hub));
  await resolveStoredWorkloads(db);
  if (!shared) await Promise.all([releaseClaims(db), expireJobClaims(db), forgetReplicas(db)]);
  await makeDue(db, EVERYTHING);
  await requestChecks(db, EVERYTHING);
}

async function load(hub: Hub, path: string): Promise<void> {
  const { components } = JSON.parse(await readContract('openapi.json')) as {
    components: { schemas: Record<string, Schema> };
  };
  const file = readConfigFile(path, { environment: process.env, contract: components.schemas });
  hub.log.info({ path, changes: await loadConfigFile(hub, file) }, 'loaded the configuration file');
}
