import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { inSnapshot, type Db } from '../../../../db/database.ts';
import {
  CHECK_IN_EVERY,
  findLeader,
  forgetReplicas,
  listAgentVersions,
  listCheckIns,
  recordCheckIn,
} from '../../../../db/fleet/maintenance.ts';
import { describeClusters } from '../../../../db/fleet/overview.ts';
import { optionalTime } from '../../../../db/sql.ts';
import type { ComponentVersion } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { pricingServiceOf } from '../../domain/maintenance/user-agents.ts';
import type { FleetHub } from '../context.ts';
import { compareVersion } from './update-check.ts';

type Component = Omit<ComponentVersion, 'compat' | 'message'>;

function checkIn(hub: FleetHub): Promise<void> {
  return recordCheckIn(hub.db, { component: 'hub', id: hub.replicaId, instance: hostname(), version: hub.version });
}

/** Checks in until the hub stops, and then leaves the list at once. */
export async function stayCheckedIn(hub: FleetHub, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    await checkIn(hub);
    await sleep(CHECK_IN_EVERY * 1000, undefined, { signal: stopping }).catch(() => undefined);
  }
  await forgetReplicas(hub.db, { id: hub.replicaId });
}

export async function isLeader(hub: FleetHub): Promise<boolean> {
  return (await findLeader(hub.db)) === hub.replicaId;
}

/** The hub prices nodes itself. A pricing service outside it is known only by how it introduces itself. */
export async function notePricingService({ db }: FleetHub, userAgent: string | undefined): Promise<void> {
  const service = pricingServiceOf(userAgent);
  if (service) await recordCheckIn(db, { component: 'pricing', id: service.instance, ...service });
}

export async function listComponents(hub: FleetHub, scope: Scope): Promise<ComponentVersion[]> {
  // So that there is a leader even just after a start, or after the database was away.
  await checkIn(hub);
  const components = await inSnapshot(hub.db, async (db) => [...(await hubSide(db)), ...(await inClusters(db, scope))]);
  return components.map((component): ComponentVersion => {
    const compat = compareVersion(component.version, hub.version);
    const differs = compat === 'older' || compat === 'newer';
    return { ...component, compat, message: differs ? adviceOn(component, compat, hub.version) : undefined };
  });
}

async function hubSide(db: Db): Promise<Component[]> {
  const leader = await findLeader(db);
  const rows = [...(await listCheckIns(db, 'hub')), ...(await listCheckIns(db, 'pricing'))];
  return rows.map(({ component, id, instance, version, started_at, last_seen_at }): Component => ({
    component,
    instance: instance || undefined,
    version,
    startedAt: component === 'hub' ? started_at.toISOString() : undefined,
    lastSeenAt: last_seen_at.toISOString(),
    leader: component === 'hub' ? id === leader : undefined,
  }));
}

async function inClusters(db: Db, scope: Scope): Promise<Component[]> {
  const reports = new Map((await listAgentVersions(db, scope)).map((report) => [report.cluster, report]));
  return (await describeClusters(db, scope)).flatMap(({ name: cluster, agentStatus, lastHeartbeatAt }) => {
    const report = reports.get(cluster);
    const pods = (report?.components ?? []).map(({ component, instance, version }): Component => ({
      component,
      cluster,
      instance,
      version,
      lastSeenAt: report && optionalTime(report.last_report_at),
    }));
    const version = report?.version ?? '';
    return [{ component: 'agent', cluster, version, lastSeenAt: lastHeartbeatAt, agentStatus }, ...pods];
  });
}

function adviceOn({ component, cluster }: Component, compat: 'older' | 'newer', hubVersion: string): string {
  if (component === 'hub') return `The replica that answered runs ${hubVersion}. Bring all replicas to one version.`;
  if (compat === 'newer') return `Newer than the hub (${hubVersion}): upgrade the hub.`;
  return `Older than the hub (${hubVersion}): upgrade ${cluster ? `the agent in ${cluster}` : 'the pricing service'}.`;
}
