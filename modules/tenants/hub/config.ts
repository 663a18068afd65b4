// What the hub asks of a cluster's agent.
import { inSnapshot, type Db } from '../../../db/database.ts';
import { readAgents } from '../../../db/fleet/agents.ts';
import { getCluster } from '../../../db/fleet/clusters.ts';
import { currentEpoch } from '../../../db/fleet/epoch.ts';
import { listWithTombstones } from '../../../db/tenants/sync.ts';
import type { TenantConfig } from '../../../generated/models.ts';
import { sha256Of } from '../../../platform/adapters/digest.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import { isNotModified } from '../../../platform/domain/versions.ts';
import { CLUSTER_TOPIC, longPoll } from '../../../platform/hub/long-poll.ts';
import { TENANTS_TOPIC } from './changing.ts';
import type { TenantsHub } from './context.ts';

/** The rest follow when these are done. */
const MOST_TOMBSTONES = 2000;

export interface ConfigRequest {
  cluster: string;
  ifNoneMatch?: string;
  /** Seconds. */
  wait: number;
  signal: AbortSignal;
}

/** As soon as it differs from the one that the caller has, or else when the time is up. */
export async function awaitTenantConfig(hub: TenantsHub, scope: Scope, request: ConfigRequest): Promise<TenantConfig> {
  const { cluster, ifNoneMatch, wait, signal } = request;
  const isOwn = (key: string): boolean => key === cluster;
  let config!: TenantConfig;
  await longPoll(hub, {
    wakeOn: { [TENANTS_TOPIC]: isOwn, [CLUSTER_TOPIC]: isOwn },
    wait,
    signal,
    look: async () => {
      config = await inSnapshot(hub.db, (snapshot) => readConfig(snapshot, scope, cluster));
      return isNotModified(ifNoneMatch, config.version) ? undefined : config;
    },
  });
  return config;
}

async function readConfig(db: Db, scope: Scope, cluster: string): Promise<TenantConfig> {
  await getCluster(db, scope, cluster);
  const epoch = await currentEpoch(db);
  const agent = (await readAgents(db, scope, [cluster])).get(cluster);
  const own = (await listWithTombstones(db, scope, cluster)).filter(({ managedBy }) => managedBy === 'hub');
  const content: Omit<TenantConfig, 'version'> = {
    epoch,
    epochConfirmed: agent?.confirmed_epoch === epoch,
    items: own
      .filter(({ deletedAt }) => deletedAt === undefined)
      .map(({ name, uid, version, spec }) => ({ name, uid, version, spec })),
    tombstones: own
      .filter(({ deletedAt }) => deletedAt !== undefined)
      .slice(0, MOST_TOMBSTONES)
      .map(({ name, uid, version }) => ({ name, uid, version })),
  };
  return {
    ...content,
    version: `t-${sha256Of(JSON.stringify(content)).slice(0, 16)}`,
  };
}
