// Takes in what a cluster's agent sees. Only what has changed is written.
import { databaseTime, type Transaction } from '../../../db/database.ts';
import { recordTenantReport } from '../../../db/tenants/clusters.ts';
import { recordPeriods } from '../../../db/tenants/periods.ts';
import { listWithTombstones, removeTenant, storeKubeconfig, storeObservation } from '../../../db/tenants/sync.ts';
import { insertTenant } from '../../../db/tenants/tenants.ts';
import type { TenantOutcome, TenantReport, TenantReportResult } from '../../../generated/models.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { parseTime } from '../../../platform/domain/time.ts';
import type { Observation, StoredTenant } from '../domain/stored.ts';
import { TENANTS_TOPIC, withTenantsOf } from './changing.ts';
import type { TenantsHub } from './context.ts';
import { sealKubeconfig } from './kubeconfig.ts';

export async function ingestTenants(
  hub: TenantsHub,
  caller: Caller,
  cluster: string,
  report: TenantReport,
): Promise<TenantReportResult> {
  const observations = observationsOf(report);
  const kubeconfigs = new Map(report.items.map(({ name, kubeconfig }) => [name, kubeconfig]));
  const outcomes = new Map(report.outcomes.map((outcome) => [outcome.uid, outcome]));

  const result = await withTenantsOf(hub, caller.scope, cluster, async (tx) => {
    await recordTenantReport(tx, cluster);
    const kubeconfigsWanted: string[] = [];
    for (const tenant of await withNewcomers(tx, caller, cluster, [...observations.values()])) {
      const observed = observations.get(keyOf(tenant));
      await follow(tx, tenant, observed, outcomes.get(tenant.uid));

      const digest = observed?.kubeconfigDigest;
      if (digest === tenant.kubeconfigDigest) continue;
      const text = digest === undefined ? undefined : kubeconfigs.get(tenant.name);
      if (digest !== undefined && text === undefined) kubeconfigsWanted.push(tenant.name);
      else
        await storeKubeconfig(
          tx,
          tenant,
          digest && text ? { sealed: sealKubeconfig(hub, tenant, text), digest } : undefined,
        );
    }
    await recordPeriods(tx, cluster, [...observations.values()]);
    return { kubeconfigsWanted };
  });
  // A tombstone may have gone, which makes room for the next.
  hub.hints.send(TENANTS_TOPIC, cluster);
  return result;
}

function observationsOf({ items }: TenantReport): Map<string, Observation> {
  if (new Set(items.map(({ name }) => name)).size < items.length) {
    throw new Problem(400, 'invalid_items', 'items names a tenant twice.');
  }
  const odd = items.findIndex(({ createdAt }) => !(parseTime(createdAt) > 0));
  if (odd >= 0) throw new Problem(400, 'invalid_items', `items.${odd}.createdAt must be a time after 1970.`);
  return new Map(items.map((item) => [keyOf(item), { ...item, uid: item.uid.toLowerCase(), kubeconfig: undefined }]));
}

/** Every stored tenant of the cluster, after adding those that the hub did not know. */
async function withNewcomers(
  tx: Transaction,
  { actor, scope }: Caller,
  cluster: string,
  observations: Observation[],
): Promise<StoredTenant[]> {
  const stored = await listWithTombstones(tx, scope, cluster);
  const known = new Set(stored.map(keyOf));
  for (const { name, uid, fromHub, spec, createdAt } of observations.filter((one) => !known.has(keyOf(one)))) {
    const managedBy = fromHub ? 'nobody' : 'cluster';
    const since = Math.min(parseTime(createdAt), await databaseTime(tx));
    const newcomer = { cluster, name, uid, managedBy, spec, createdAt: since } as const;
    await insertTenant(tx, actor, newcomer);
    stored.push({ ...newcomer, version: 1 });
  }
  return stored;
}

async function follow(
  tx: Transaction,
  tenant: StoredTenant,
  observed: Observation | undefined,
  outcome: TenantOutcome | undefined,
): Promise<void> {
  const isOwn = tenant.managedBy === 'hub';
  // Absence is not enough for a tombstone: the agent may not have seen it yet, and be about to create the tenant.
  const isDone = tenant.deletedAt !== undefined && outcome?.version === tenant.version && outcome.state === 'Synced';
  if (!observed && (isDone || !isOwn)) await removeTenant(tx, tenant);
  else if (!isSameJson([observed, outcome], [tenant.observed, tenant.outcome])) {
    await storeObservation(tx, tenant, { observed, outcome, spec: isOwn ? undefined : observed?.spec });
  }
}

function keyOf({ name, uid }: { name: string; uid: string }): string {
  return `${name}/${uid.toLowerCase()}`;
}
