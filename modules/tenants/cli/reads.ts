import type { TenantResourceUsage } from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { withHub } from '../../../platform/cli/connection.ts';
import { remark, shortTime, show, tableOr } from '../../../platform/cli/output.ts';
import { plainTable, type Column } from '../../../platform/cli/table.ts';
import { GIB } from '../../../platform/domain/quantity.ts';
import { describeTenant, rowOf, TENANT_COLUMNS } from './describe.ts';
import { findTenant, pathOf } from './find.ts';
import type { ListFlags, TenantFlags, WaitFlags } from './flags.ts';
import { settled } from './wait.ts';

const USAGE_COLUMNS: Column[] = [
  { title: 'Resource' },
  ...['Quota', 'Claimed', 'Peak use', 'Mean use'].map((title): Column => ({ title, align: 'right' })),
  { title: 'Advice' },
];

export function list(flags: ListFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const query = { cluster: flags.cluster ? [flags.cluster] : [], team: flags.team ? [flags.team] : [] };
    const tenants = await bodyOf(hub.GET('/v1/tenants', { params: { query } }));
    const whenEmpty = 'No tenants. Make one with "allot tenant create".';
    await show(flags, tenants, () => tableOr(whenEmpty, TENANT_COLUMNS, tenants.items.map(rowOf)));
  });
}

export function get(name: string, flags: WaitFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const tenant = await settled(hub, await findTenant(hub, name, flags.cluster), flags);
    await show(flags, tenant, () => describeTenant(tenant));
  });
}

export function usage(name: string, flags: TenantFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const path = pathOf(await findTenant(hub, name, flags.cluster));
    const used = await bodyOf(hub.GET('/v1/clusters/{cluster}/tenants/{name}/usage', { params: { path } }));
    await show(flags, used, () => [plainTable(USAGE_COLUMNS, used.items.map(usageRowOf))]);
    if (flags.output === 'table')
      remark(`Since ${shortTime(used.from)}. A quota caps claims, which are requests and limits.`);
  });
}

function usageRowOf({
  resource,
  quota,
  claimedPeak,
  usedPeak,
  usedMean,
  verdict,
  suggested,
  message,
}: TenantResourceUsage): string[] {
  const amount = (value: number | undefined): string => {
    if (value === undefined) return '-';
    return resource === 'cpu' ? value.toFixed(2) : `${(value / GIB).toFixed(1)}Gi`;
  };
  const advice = suggested ? `${verdict === 'grow' ? 'Grow' : 'Shrink'} to ${suggested}. ${message}` : message;
  return [resource, ...[quota, claimedPeak, usedPeak, usedMean].map(amount), advice];
}
