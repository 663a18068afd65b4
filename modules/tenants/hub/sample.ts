import { v7 as uuid } from 'uuid';
import { databaseTime, type Db } from '../../../db/database.ts';
import { findCluster } from '../../../db/fleet/clusters.ts';
import { listTeams } from '../../../db/identity/teams.ts';
import { storeBudget } from '../../../db/tenants/budgets.ts';
import { listTenantClusters, recordTenantReport } from '../../../db/tenants/clusters.ts';
import { backdateTenantPeriod, recordPeriods } from '../../../db/tenants/periods.ts';
import { listWithTombstones } from '../../../db/tenants/sync.ts';
import { insertTenant } from '../../../db/tenants/tenants.ts';
import { EVERYTHING, SYSTEM } from '../../../platform/domain/caller.ts';
import { SAMPLE_REASON } from '../../../platform/domain/sample.ts';
import { DAY, formatTime, MINUTE, parseTime } from '../../../platform/domain/time.ts';
import { observe, SAMPLE_BUDGETS, SAMPLE_TENANTS, TENANT_HOST } from '../adapters/sample.ts';
import { parseLimits } from '../domain/budget.ts';
import type { StoredTenant } from '../domain/stored.ts';
import { changingTenants } from './changing.ts';
import type { TenantsHub } from './context.ts';
import { ingestTenants } from './reports.ts';
import { tenantChange } from './representation.ts';

/** Only once, so that a restart does not bring back a tenant that someone deleted. */
export async function addSampleTenants(hub: TenantsHub): Promise<void> {
  if (!(await findCluster(hub.db, EVERYTHING, TENANT_HOST))) return;
  await changingTenants(hub, TENANT_HOST, { caller: SYSTEM, reason: SAMPLE_REASON }, async (tx) => {
    const isTaken = (await listWithTombstones(tx, EVERYTHING, TENANT_HOST)).length > 0;
    if (isTaken || (await lastReportAt(tx)) !== undefined) return { result: undefined, changes: [] };

    const teams = (await listTeams(tx, EVERYTHING)).map(({ id }) => id);
    const tenants = tenantsAt(Math.floor(await databaseTime(tx)), teams);
    for (const tenant of tenants) await insertTenant(tx, SYSTEM.actor, tenant);
    for (const [team, limits] of Object.entries(SAMPLE_BUDGETS)) {
      if (teams.includes(team)) await storeBudget(tx, team, parseLimits(limits));
    }
    await recordTenantReport(tx, TENANT_HOST);
    await recordPeriods(tx, TENANT_HOST, tenants.map(observe));
    for (const { uid, createdAt } of tenants) await backdateTenantPeriod(tx, uid, createdAt);
    return { result: undefined, changes: tenants.map((after) => tenantChange('TenantCreated', after, { after })) };
  });
  await playTenantController(hub);
}

/** Stands in for the agent of the cluster that hosts the sample's tenants: it reports each change, and every minute. */
export async function playTenantController(hub: TenantsHub): Promise<void> {
  const reportedAt = await lastReportAt(hub.db);
  if (reportedAt === undefined) return;
  const stored = await listWithTombstones(hub.db, EVERYTHING, TENANT_HOST);
  const tenants = stored.filter(({ managedBy }) => managedBy === 'hub');
  const isInStep = tenants.every(({ outcome, version }) => outcome?.version === version);
  if (isInStep && Date.now() / 1000 - reportedAt < MINUTE) return;
  await ingestTenants(hub, SYSTEM, TENANT_HOST, {
    items: tenants.filter(({ deletedAt }) => deletedAt === undefined).map(observe),
    outcomes: tenants.map(({ uid, version }) => ({ uid, version, state: 'Synced' })),
  });
}

function tenantsAt(now: number, teams: string[]): StoredTenant[] {
  return SAMPLE_TENANTS.filter(({ spec }) => teams.includes(spec.team)).map(({ name, spec, daysOld, daysLeft }) => ({
    cluster: TENANT_HOST,
    name,
    uid: uuid(),
    managedBy: 'hub',
    spec: daysLeft === undefined ? spec : { ...spec, expiresAt: formatTime(now + daysLeft * DAY) },
    version: 1,
    createdAt: now - daysOld * DAY,
  }));
}

async function lastReportAt(db: Db): Promise<number | undefined> {
  const host = (await listTenantClusters(db, EVERYTHING)).find(({ name }) => name === TENANT_HOST);
  return host && parseTime(host.reportedAt);
}
