import type { ReactNode } from 'react';
import type { Tenant, TenantResourceName, TenantResources, TenantStatus } from '../../../generated/models.ts';
import { quotaAmount } from '../../../modules/tenants/domain/quota.ts';
import { DAY, parseTime } from '../../../platform/domain/time.ts';
import { Badge, format, Time, useNow, type Tone } from '../../kit/index.ts';

export const RESOURCE_LABELS: Record<TenantResourceName, string> = { cpu: 'CPU', memory: 'Memory', storage: 'Storage' };

const TONES: Record<NonNullable<TenantStatus['phase']>, Tone> = {
  Pending: 'info',
  Provisioning: 'info',
  Ready: 'good',
  Sleeping: 'neutral',
  Failed: 'bad',
  Deleting: 'warn',
};
const EXPIRES_SOON = 3 * DAY;

export function tenantPath({ cluster, metadata }: Tenant): string {
  return `/tenants/${encodeURIComponent(cluster)}/${encodeURIComponent(metadata.name)}`;
}

export function pathOf({ cluster, metadata }: Tenant): { cluster: string; name: string } {
  return { cluster, name: metadata.name };
}

export function Phase({ tenant: { status, sync, managedBy } }: { tenant: Tenant }): ReactNode {
  const { phase = 'Pending' } = status;
  const isBehind = sync.state !== 'Synced' && phase !== 'Pending' && phase !== 'Deleting';
  return (
    <span className="badges">
      <Badge tone={TONES[phase]}>{phase}</Badge>
      {isBehind && <Badge tone={sync.state === 'Pending' ? 'info' : 'warn'}>Change {sync.state.toLowerCase()}</Badge>}
      {managedBy === 'cluster' && <Badge>Made with kubectl</Badge>}
      {managedBy === 'nobody' && <Badge tone="warn">Orphan</Badge>}
    </span>
  );
}

export function Expiry({ tenant: { spec, managedBy } }: { tenant: Tenant }): ReactNode {
  const now = useNow();
  if (spec.deletionProtection) return <span className="muted">never: protected</span>;
  if (managedBy === 'nobody') return <span className="muted">not while an orphan</span>;
  const isSoon = parseTime(spec.expiresAt ?? '') - now < EXPIRES_SOON;
  return (
    <span className={isSoon ? 'warn toned' : undefined}>
      <Time value={spec.expiresAt} />
    </span>
  );
}

/** In cores or bytes. Undefined where there is no cap. */
export function amountOf(resources: TenantResources | undefined, resource: TenantResourceName): number | undefined {
  const amount = quotaAmount(resources, resource);
  return amount !== undefined && resource === 'cpu' ? amount / 1000 : amount;
}

export function formatAmount(amount: number, resource: TenantResourceName): string {
  return resource === 'cpu' ? format.cores(amount) : format.bytes(amount);
}
