import type { Database } from '../db/database.ts';
import { expireJobClaims } from '../db/jobs.ts';
import { forgetReplicas } from '../db/maintenance/check-ins.ts';
import { requestChecks } from '../db/readiness/checks.ts';
import { makeDue, releaseClaims } from '../db/rightsizing/schedule.ts';
import { EVERYTHING } from '../domain/access/caller.ts';
import { enterNewEpoch } from '../services/backup/new-epoch.ts';
import { keepSampleApart, registerSampleFleet } from '../services/clusters/first-clusters.ts';
import { loadConfigFile } from '../services/config-file/load.ts';
import { readConfigFile } from '../services/config-file/read.ts';
import type { Schema } from '../services/config-file/shape.ts';
import type { Hub } from '../services/hub.ts';
import { resolveStoredWorkloads } from '../services/policy/enforcement.ts';
import { assignTeams } from '../services/teams/assignment.ts';
import { registerSampleTeams } from '../services/teams/sample.ts';
import type { HubConfig } from './config.ts';
import { readContract } from './http/contract-files.ts';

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
