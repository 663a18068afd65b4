import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Tenant, TenantResourceName } from '../../../generated/models.ts';
import { QUOTA_RESOURCES } from '../../../modules/tenants/domain/quota.ts';
import { teamOf } from '../../../modules/tenants/domain/rights.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { parseTime } from '../../../platform/domain/time.ts';
import {
  ACTIONS_COLUMN,
  Card,
  Empty,
  Filter,
  Loaded,
  Page,
  Search,
  Table,
  useApi,
  useUrlState,
  type Column,
} from '../../kit/index.ts';
import { KubeconfigButton } from './actions.tsx';
import { Budgets } from './budgets.tsx';
import { amountOf, Expiry, formatAmount, Phase, RESOURCE_LABELS, tenantPath } from './cells.tsx';
import { CreateButton } from './create.tsx';
import './tenants.css';

const COLUMNS: Column<Tenant>[] = [
  {
    title: 'Tenant',
    sortBy: ({ metadata }) => metadata.name,
    cell: (tenant) => (
      <>
        <Link className="nowrap" to={tenantPath(tenant)}>
          {tenant.metadata.name}
        </Link>
        <span className="sub">{[tenant.cluster, tenant.spec.displayName].filter(Boolean).join(' · ')}</span>
      </>
    ),
  },
  {
    title: 'State',
    sortBy: ({ status }) => status.phase ?? '',
    cell: (tenant) => (
      <>
        <Phase tenant={tenant} />
        <span className="sub why">{troubleOf(tenant)}</span>
      </>
    ),
  },
  {
    title: 'Team',
    sortBy: ({ spec }) => teamOf(spec),
    cell: ({ spec }) => (
      <>
        {teamOf(spec)}
        <span className="sub">{spec.owner}</span>
      </>
    ),
  },
  ...QUOTA_RESOURCES.map(quotaColumn),
  {
    title: 'Expires',
    sortBy: ({ spec }) => (spec.expiresAt && !spec.deletionProtection ? parseTime(spec.expiresAt) : Number.MAX_VALUE),
    cell: (tenant) => <Expiry tenant={tenant} />,
  },
  { ...ACTIONS_COLUMN, cell: (tenant) => <KubeconfigButton small tenant={tenant} /> },
];

export default function Tenants(): ReactNode {
  const read = useApi('listAllTenants', {}, { everySeconds: 5 });
  return (
    <Page
      title="Tenants"
      description="Virtual clusters with a quota, each with a kubeconfig of its own."
      actions={<CreateButton />}
    >
      <Loaded read={read}>{({ items }) => (items.length > 0 ? <List tenants={items} /> : <None />)}</Loaded>
      <Budgets />
    </Page>
  );
}

function None(): ReactNode {
  return (
    <Card>
      <Empty title="No tenants yet">
        You see your own tenants and your teams’. An operator of a team can create one, in a cluster whose agent runs
        the tenant controller.
      </Empty>
    </Card>
  );
}

function List({ tenants }: { tenants: Tenant[] }): ReactNode {
  const url = useUrlState();
  const [search = '', cluster, team] = ['q', 'cluster', 'team'].map((name) => url.get(name));
  const rows = tenants.filter(
    (tenant) =>
      (cluster ?? tenant.cluster) === tenant.cluster &&
      (team ?? teamOf(tenant.spec)) === teamOf(tenant.spec) &&
      [tenant.metadata.name, tenant.spec.displayName, tenant.spec.owner].some((text) =>
        text?.toLowerCase().includes(search.toLowerCase()),
      ),
  );
  return (
    <>
      <div className="row">
        <Search label="Name or owner" value={search} onChange={(q) => url.set({ q })} />
        <Filter
          label="Cluster"
          all="All clusters"
          options={unique(tenants.map((tenant) => tenant.cluster)).sort()}
          value={cluster}
          onChange={(chosen) => url.set({ cluster: chosen })}
        />
        <Filter
          label="Team"
          all="All teams"
          options={unique(tenants.map(({ spec }) => teamOf(spec))).sort()}
          value={team}
          onChange={(chosen) => url.set({ team: chosen })}
        />
      </div>
      <Card>
        <Table
          label="Tenants"
          rows={rows}
          rowKey={({ metadata }) => metadata.uid}
          atFirst={50}
          columns={COLUMNS}
          empty={<Empty title="No tenant matches">Clear the search or a filter.</Empty>}
        />
      </Card>
    </>
  );
}

function quotaColumn(resource: TenantResourceName): Column<Tenant> {
  return {
    title: RESOURCE_LABELS[resource],
    align: 'right',
    sortBy: ({ spec }) => amountOf(spec.resources, resource) ?? Number.MAX_VALUE,
    cell: ({ spec }) => {
      const amount = amountOf(spec.resources, resource);
      return amount === undefined ? <span className="muted">no cap</span> : formatAmount(amount, resource);
    },
  };
}

function troubleOf({ status, sync }: Tenant): string | undefined {
  return status.phase === 'Ready' || status.phase === 'Sleeping' ? sync.message : status.message;
}
