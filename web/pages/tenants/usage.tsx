import type { ReactNode } from 'react';
import type { Tenant, TenantResources, TenantResourceUsage } from '../../../generated/models.ts';
import { QUOTA_RESOURCES } from '../../../modules/tenants/domain/quota.ts';
import { Badge, Card, Failure, Loading, Meter, Table, useApi, type Tone } from '../../kit/index.ts';
import { ResizeButton } from './actions.tsx';
import { amountOf, formatAmount, pathOf, RESOURCE_LABELS } from './cells.tsx';

const VERDICTS: Record<TenantResourceUsage['verdict'], { label: string; tone: Tone } | undefined> = {
  grow: { label: 'Grow to', tone: 'warn' },
  shrink: { label: 'Shrink to', tone: 'info' },
  fits: { label: 'Fits', tone: 'good' },
  unknown: undefined,
};

/** The quota shows, and can be changed, also while the metrics store does not answer. */
export function Usage({ tenant }: { tenant: Tenant }): ReactNode {
  const read = useApi('getTenantUsage', { path: pathOf(tenant) }, { everySeconds: 300 });
  const rows = QUOTA_RESOURCES.map((resource): TenantResourceUsage => {
    const usage = read.data?.items.find((item) => item.resource === resource);
    return { resource, verdict: 'unknown', message: '', ...usage, quota: amountOf(tenant.spec.resources, resource) };
  });
  const advice = rows.flatMap(({ resource, suggested }) => (suggested ? [[resource, suggested] as const] : []));
  const suggested: TenantResources = Object.fromEntries(advice);
  const actions = (
    <>
      {advice.length > 0 && <ResizeButton tenant={tenant} suggested={suggested} />}
      <ResizeButton tenant={tenant} />
    </>
  );
  return (
    <Card
      title="Quota and use"
      description="The last seven days. A quota caps claims, which are the pods’ requests and limits."
      actions={actions}
    >
      {read.error && <Failure error={read.error} retry={read.refetch} />}
      {read.isPending ? (
        <Loading />
      ) : (
        <Table
          label="Quota and use"
          rows={rows}
          rowKey={({ resource }) => resource}
          columns={[
            { title: 'Resource', cell: ({ resource }) => <strong>{RESOURCE_LABELS[resource]}</strong> },
            {
              title: 'Quota',
              align: 'right',
              cell: ({ quota, resource }) => (quota === undefined ? 'no cap' : formatAmount(quota, resource)),
            },
            { title: 'Claimed at most', cell: (row) => <Share row={row} of="claimedPeak" /> },
            { title: 'Used at most', cell: (row) => <Share row={row} of="usedPeak" /> },
            { title: 'Used on average', cell: (row) => <Share row={row} of="usedMean" /> },
            { title: 'Advice', cell: (row) => <Advice row={row} /> },
          ]}
        />
      )}
    </Card>
  );
}

function Share({ row, of }: { row: TenantResourceUsage; of: 'claimedPeak' | 'usedPeak' | 'usedMean' }): ReactNode {
  const { resource, quota, verdict, [of]: amount } = row;
  if (amount === undefined) return <span className="muted">–</span>;
  const tone = of !== 'claimedPeak' ? 'neutral' : verdict === 'grow' ? 'warn' : 'info';
  return (
    <div className="spent">
      {formatAmount(amount, resource)}
      {quota !== undefined && <Meter share={amount / quota} tone={tone} label="Share of the quota" />}
    </div>
  );
}

function Advice({ row: { resource, verdict, suggested, message } }: { row: TenantResourceUsage }): ReactNode {
  const look = VERDICTS[verdict];
  const amount = amountOf({ [resource]: suggested }, resource);
  return (
    <>
      {look && (
        <Badge tone={look.tone}>
          {look.label} {amount !== undefined && formatAmount(amount, resource)}
        </Badge>
      )}
      <span className="sub">{message}</span>
    </>
  );
}
