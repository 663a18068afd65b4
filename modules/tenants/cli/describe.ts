import type { Tenant, TenantManager, TenantResources } from '../../../generated/models.ts';
import { shortTime } from '../../../platform/cli/output.ts';
import type { Column } from '../../../platform/cli/table.ts';
import { QUOTA_RESOURCES } from '../domain/quota.ts';

export const TENANT_COLUMNS: Column[] = [
  ...['Name', 'Cluster', 'Team', 'Owner', 'Phase'].map((title) => ({ title })),
  ...['CPU', 'Memory', 'Storage'].map((title): Column => ({ title, align: 'right' })),
  { title: 'Expires' },
  { title: 'Managed by' },
];

const MANAGERS: Record<TenantManager, string> = { hub: 'hub', cluster: 'kubectl', nobody: 'nobody (orphan)' };

export function rowOf(tenant: Tenant): string[] {
  const { metadata, cluster, spec, managedBy } = tenant;
  const quota = QUOTA_RESOURCES.map((resource) => orDash(spec.resources?.[resource]));
  return [
    metadata.name,
    cluster,
    orDash(spec.team),
    spec.owner,
    phaseOf(tenant),
    ...quota,
    expiryOf(tenant),
    MANAGERS[managedBy],
  ];
}

export function describeTenant(tenant: Tenant): string[] {
  const { metadata, cluster, spec, status, sync, managedBy } = tenant;
  const fields = {
    Name: spec.displayName ? `${metadata.name} (${spec.displayName})` : metadata.name,
    Cluster: cluster,
    Owner: spec.owner,
    Team: spec.team,
    Phase: phaseOf(tenant),
    Message: status.message,
    Agent: sync.message === status.message ? undefined : sync.message,
    Quota: quotaOf(spec.resources),
    Expires: expiryOf(tenant),
    Namespace: status.namespace,
    API: status.apiServerUrl,
    Apps: status.appsDomain,
    'Managed by': MANAGERS[managedBy],
  };
  return Object.entries(fields).flatMap(([label, value]) =>
    value ? `${`${label}:`.padEnd(12)}${value.replace(/\s+/g, ' ')}` : [],
  );
}

export function orDash(value: string | number | undefined): string {
  return value === undefined || value === '' ? '-' : String(value);
}

function quotaOf(resources: TenantResources = {}): string {
  const capped = QUOTA_RESOURCES.filter((resource) => resources[resource]);
  return capped.map((resource) => `${resource} ${orDash(resources[resource])}`).join(', ') || 'none';
}

function phaseOf({ status: { phase = 'Pending' }, sync: { state } }: Tenant): string {
  const isAtRest = phase === 'Ready' || phase === 'Sleeping';
  return state === 'Held' || (state !== 'Synced' && isAtRest) ? `${phase} (change ${state.toLowerCase()})` : phase;
}

function expiryOf({ spec: { expiresAt, deletionProtection } }: Tenant): string {
  if (!expiresAt) return deletionProtection ? 'never (protected)' : 'never';
  return deletionProtection ? `${shortTime(expiresAt)} (protected)` : shortTime(expiresAt);
}
