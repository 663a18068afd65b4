import { createHash } from 'node:crypto';
import type { ClusterRow } from '../../db/clusters/clusters.ts';
import { optionalTime } from '../../db/sql.ts';
import type { ClusterAdmin } from '../../generated/models.ts';

/** All of them count as not passing: the hub runs no readiness checks, and so lets no cluster be automated. */
const BLOCKING_READINESS_CHECKS = 17;

export function toClusterAdmin(row: ClusterRow): ClusterAdmin {
  const agentSettings = JSON.stringify({ cluster: row.name, policySource: row.policy_source });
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
    automation: { paused: false, version: 0 },
    paused: false,
    agent: {
      lastHeartbeatAt: optionalTime(row.last_heartbeat_at),
      configVersion: `c-${createHash('sha256').update(agentSettings).digest('hex').slice(0, 16)}`,
      inSync: false,
    },
    readiness: { state: 'Registered', blocking: BLOCKING_READINESS_CHECKS, warnings: 0 },
  };
}
