import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { AdminPolicy } from '../../../../generated/models.ts';
import {
  Button,
  Card,
  download,
  Empty,
  format,
  LinkButton,
  Loaded,
  Page,
  policyPath,
  Search,
  Table,
  Tabs,
  Time,
  useApi,
  useCan,
  useUrlState,
  withQuery,
} from '../../../kit/index.ts';
import { ClusterFilter } from '../../shared/filters.tsx';
import { titleOf } from './content.ts';
import { manifestOf } from './manifest.ts';
import { contendersOf, Ranking } from './ranking.tsx';
import { Settings } from './rules.tsx';

const ROWS_AT_A_TIME = 100;
const NO_MATCH = <Empty title="Nothing matches">Try another search, or another cluster.</Empty>;

export default function Policies(): ReactNode {
  const can = useCan();
  const cluster = useUrlState().get('cluster');
  const creation = can('createPolicy') && (
    <LinkButton variant="primary" to={withQuery('/admin/policies/new', cluster ? { cluster } : {})}>
      New policy
    </LinkButton>
  );
  return (
    <Page
      title="Policies"
      description="Of the policies that select a workload, only the one with the highest priority counts."
      actions={creation}
    >
      <Tabs
        label="Kinds of policy"
        tabs={[
          { id: 'policies', label: 'Policies', content: <InForce /> },
          { id: 'overrides', label: 'Overrides', content: <Overrides /> },
          { id: 'deleted', label: 'Deleted', content: <Deleted /> },
        ]}
      />
    </Page>
  );
}

function useFilters(): {
  cluster?: string;
  isFiltered: boolean;
  matches: (...texts: (string | undefined)[]) => boolean;
} {
  const url = useUrlState();
  const [cluster, search = ''] = [url.get('cluster'), url.get('q')?.toLowerCase()];
  return {
    cluster,
    isFiltered: Boolean(cluster ?? search),
    matches: (...texts) => texts.some((text) => text?.toLowerCase().includes(search)),
  };
}

function Filters({ children }: { children?: ReactNode }): ReactNode {
  const url = useUrlState();
  return (
    <div className="row">
      <Search label="Search" value={url.get('q')} onChange={(q) => url.set({ q })} />
      <ClusterFilter />
      <span className="push">{children}</span>
    </div>
  );
}

function InForce(): ReactNode {
  const { cluster, isFiltered, matches } = useFilters();
  const read = useApi('listPolicies', { query: { cluster, type: ['policy'] } }, { keepPrevious: true });
  const query = { cluster: cluster ? [cluster] : undefined };
  const found = useApi('getPolicyInventory', { query }, { keepPrevious: true, everySeconds: 30 });
  const rows = contendersOf(read.data?.items ?? [], found.data?.items ?? []).filter(({ name, description }) =>
    matches(name, description),
  );
  const ofHub = rows.filter(({ id }) => id);
  const none = (
    <Empty title="No policies yet">
      Without one, the defaults hold everywhere. An admin makes one here, or applies a RightsizingPolicy to a cluster.
    </Empty>
  );
  return (
    <>
      <Filters>
        {ofHub.length > 0 && (
          <Button onClick={() => download('policies.yaml', [ofHub.map(manifestOf).join('---\n')])}>Export YAML</Button>
        )}
      </Filters>
      <Card>
        <Loaded read={read}>
          {() => <Loaded read={found}>{() => <Ranking rows={rows} empty={isFiltered ? NO_MATCH : none} />}</Loaded>}
        </Loaded>
      </Card>
    </>
  );
}

function Overrides(): ReactNode {
  const { cluster } = useFilters();
  const read = useApi('listPolicies', { query: { cluster, type: ['workload-override'] } }, { keepPrevious: true });
  const none = (
    <Empty title="No overrides">An override is set on a workload's page, and counts before every policy.</Empty>
  );
  return (
    <>
      <Filters />
      <Loaded read={read}>{({ items }) => <PlainList label="Overrides" policies={items} none={none} />}</Loaded>
    </>
  );
}

function Deleted(): ReactNode {
  const { cluster } = useFilters();
  const read = useApi('listPolicies', { query: { cluster, includeDeleted: true } }, { keepPrevious: true });
  const none = <Empty title="Nothing was deleted">A deleted policy is kept here, and a revert brings it back.</Empty>;
  return (
    <>
      <Filters />
      <Loaded read={read}>
        {({ items }) => <PlainList label="Deleted" policies={items.filter(({ deletedAt }) => deletedAt)} none={none} />}
      </Loaded>
    </>
  );
}

/** Newest first. A bulk action can leave thousands of overrides, so they are drawn a hundred at a time. */
function PlainList({ label, policies, none }: { label: string; policies: AdminPolicy[]; none: ReactNode }): ReactNode {
  const { isFiltered, matches } = useFilters();
  const [most, setMost] = useState(ROWS_AT_A_TIME);
  const rows = policies
    .filter((policy) => matches(titleOf(policy), policy.description))
    .sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt));
  return (
    <Card>
      <Table
        label={label}
        rows={rows.slice(0, most)}
        rowKey={({ id }) => id}
        empty={isFiltered ? NO_MATCH : none}
        columns={[
          {
            title: 'Policy',
            cell: (policy) => (
              <>
                <Link to={policyPath(policy.id)}>{titleOf(policy)}</Link>
                <span className="sub">{policy.description}</span>
              </>
            ),
          },
          { title: 'Sets', cell: ({ spec }) => <Settings spec={spec} /> },
          { title: 'By', cell: ({ updatedBy }) => updatedBy.name },
          { title: 'When', align: 'right', cell: ({ updatedAt }) => <Time value={updatedAt} /> },
        ]}
      />
      {rows.length > most && (
        <div className="more">
          <Button onClick={() => setMost(most + ROWS_AT_A_TIME)}>Show more of {format.number(rows.length)}</Button>
        </div>
      )}
    </Card>
  );
}
