import type { Db } from '../../../../db/database.ts';
import { listPolicyReports } from '../../../../db/fleet/agents.ts';
import { listClusters, type ClusterRow } from '../../../../db/fleet/clusters.ts';
import { describeClusters } from '../../../../db/fleet/overview.ts';
import { optionalTime } from '../../../../db/sql.ts';
import type { ClusterAdmin, ClusterInfo, ConfigTarget } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { summaryOf, type Assessment } from '../../domain/readiness/summary.ts';
import type { FleetHub, SyncState } from '../context.ts';
import { assessClusters } from '../readiness/readiness.ts';

/** The fields that do not come from the cluster's own row. */
type ClusterStatus = Pick<ClusterAdmin, 'automation' | 'paused' | 'agent' | 'readiness'>;

export function clusterTarget(name: string): ConfigTarget {
  return { type: 'cluster', id: name, name, cluster: name };
}

/** Without the policy inventory, which is no setting and so has no place in the audit log. */
export async function toClusterAdmin(hub: FleetHub, db: Db, scope: Scope, row: ClusterRow): Promise<ClusterAdmin> {
  return {
    name: row.name,
    description: row.description,
    sample: row.sample,
    environment: row.environment,
    owner: row.owner,
    policySource: row.policy_source,
    provider: row.provider ?? undefined,
    region: row.region ?? undefined,
    metrics: row.metrics,
    version: row.version,
    createdAt: row.created_at.toISOString(),
    updatedAt: row.updated_at.toISOString(),
    updatedBy: row.updated_by,
    deletedAt: optionalTime(row.deleted_at),
    ...statusOf(
      row,
      await hub.extensions.one('readSyncState')(db, scope, [row.name]),
      await assessClusters(db, scope, [row.name]),
    ),
  };
}

export async function withInventory(db: Db, scope: Scope, cluster: ClusterAdmin): Promise<ClusterAdmin> {
  const [report] = await listPolicyReports(db, scope, [cluster.name]);
  return { ...cluster, policyInventory: report?.inventory.reportedAt ? report.inventory : undefined };
}

export async function listClusterInfos(hub: FleetHub, db: Db, scope: Scope): Promise<ClusterInfo[]> {
  const rows = new Map((await listClusters(db, scope)).map((row) => [row.name, row]));
  const state = await hub.extensions.one('readSyncState')(db, scope, [...rows.keys()]);
  const assessments = await assessClusters(db, scope);
  return (await describeClusters(db, scope)).map((info): ClusterInfo => {
    const row = rows.get(info.name);
    if (!row) return info;
    const { automation, paused, agent, readiness } = statusOf(row, state, assessments);
    return { ...info, agentVersion: agent.agentVersion, paused, automation, configSync: agent, readiness };
  });
}

function statusOf(row: ClusterRow, state: SyncState, assessments: Map<string, Assessment>): ClusterStatus {
  const assessment = assessments.get(row.name);
  const { configVersion, epoch, flags } = state.configOf(row);
  const agent = state.agents.get(row.name);
  return {
    automation: state.automationOf(row.name),
    paused: flags.paused,
    agent: {
      agentVersion: agent?.version ?? undefined,
      lastHeartbeatAt: optionalTime(row.last_heartbeat_at),
      lastConfigPullAt: agent && optionalTime(agent.last_config_pull_at),
      configVersion,
      appliedConfigVersion: agent?.applied_config_version ?? undefined,
      inSync: agent?.applied_config_version === configVersion,
      epochChanged: (agent?.followed_epoch ?? epoch) !== epoch,
    },
    readiness: assessment ? summaryOf(assessment) : { state: 'Registered', blocking: 0, warnings: 0 },
  };
}
