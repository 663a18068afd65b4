import type { Database } from '../db/database.ts';
import { expireJobClaims } from '../db/jobs.ts';
import { makeDue, releaseClaims } from '../db/rightsizing/schedule.ts';
import { EVERYTHING } from '../domain/access/caller.ts';
import { keepSampleApart, registerSampleFleet } from '../services/clusters/first-clusters.ts';
import type { Hub } from '../services/hub.ts';
import { assignTeams } from '../services/teams/assignment.ts';
import type { HubConfig } from './config.ts';

/** Brings the database in line with how this hub was started, before the first request. */
export async function prepare(hub: Hub, { db, shared }: Database, config: HubConfig): Promise<void> {
  await keepSampleApart(hub);
  if (config.sample) await registerSampleFleet(hub);
  await db.transaction((tx) => assignTeams(tx, hub));
  if (!shared) await Promise.all([releaseClaims(db), expireJobClaims(db)]);
  await makeDue(db, EVERYTHING);
}
