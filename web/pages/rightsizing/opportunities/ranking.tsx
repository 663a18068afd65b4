import { useState, type ReactNode } from 'react';
import type { WorkloadRow } from '../../../../generated/models.ts';
import {
  Badge,
  Button,
  Card,
  Empty,
  format,
  Loaded,
  Table,
  useApi,
  useUrlState,
  type Column,
} from '../../../kit/index.ts';
import {
  HeldBackBadges,
  PhaseBadge,
  PolicyBadges,
  RequestChange,
  RiskBadges,
  Saving,
  WorkloadLink,
} from '../../shared/cells.tsx';
import { BulkActions } from './bulk-actions.tsx';
import type { Filters, Sorting } from './view.ts';

/** The hub filters, sorts and pages, so the browser holds this many rows however large the fleet is. */
const PAGE = 50;

interface Props {
  filters: Filters;
  sorting: Sorting;
  isFiltered: boolean;
}

export function Ranking({ filters, sorting, isFiltered }: Props): ReactNode {
  const url = useUrlState();
  // The tokens of the pages that led to this one.
  const [pageTokens, setPageTokens] = useStateOf<string[]>(JSON.stringify([filters, sorting]), []);
  const [selected, setSelected] = useStateOf<WorkloadRow[]>(JSON.stringify(filters), []);
  const read = useApi(
    'listWorkloads',
    { query: { ...filters, ...sorting, limit: PAGE, continue: pageTokens.at(-1) } },
    { keepPrevious: true },
  );

  const sortBy = (sort: Sorting['sort']): Column<WorkloadRow>['sort'] => {
    if (sorting.sort !== sort) return { order: undefined, toggle: () => url.set({ sort, order: undefined }) };
    return { order: sorting.order, toggle: () => url.set({ sort, order: sorting.order === 'asc' ? 'desc' : 'asc' }) };
  };
  const checkbox = (label: string, rows: WorkloadRow[]): ReactNode => {
    const others = selected.filter(({ id }) => !rows.some((row) => row.id === id));
    const areAllSelected = selected.length - others.length === rows.length;
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={areAllSelected}
        onChange={() => setSelected(areAllSelected ? others : [...others, ...rows])}
      />
    );
  };
  const turnTo = (next: string[]): void => {
    if (read.isPlaceholderData) return;
    setPageTokens(next);
    scrollTo(0, 0);
  };
  const empty = isFiltered ? (
    <Empty title="No workload matches">Take back a filter to see more.</Empty>
  ) : (
    <Empty title="No workloads yet">They appear once a cluster has been added and its first run has ended.</Empty>
  );

  return (
    <Loaded read={read}>
      {({ items, total, continue: next }) => (
        <div className="stack ranking" aria-busy={read.isPlaceholderData}>
          <Card>
            <Table
              label="Workloads"
              rows={items}
              rowKey={({ id }) => id}
              empty={empty}
              columns={[
                {
                  title: 'Selected',
                  header: checkbox('Select this page', items),
                  cell: (row) => checkbox(`Select ${row.id}`, [row]),
                },
                { title: 'Workload', sort: sortBy('name'), cell: (row) => <WorkloadLink {...row} /> },
                {
                  title: 'Savings/mo',
                  align: 'right',
                  sort: sortBy('savings'),
                  cell: (row) => <Saving of={row} />,
                },
                {
                  title: 'CPU request',
                  cell: (row) => <RequestChange row={row} resource="cpu" />,
                },
                {
                  title: 'Memory request',
                  cell: (row) => <RequestChange row={row} resource="memory" />,
                },
                {
                  title: 'Confidence',
                  align: 'right',
                  sort: sortBy('confidence'),
                  cell: ({ confidence }) => (confidence === undefined ? '–' : format.percent(confidence)),
                },
                { title: 'Team', cell: ({ team }) => <span className="muted">{team}</span> },
                { title: 'Mode and risks', cell: (row) => <ModeAndRisks row={row} /> },
              ]}
            />
          </Card>
          {total > 0 && (
            <div className="row ranking-foot" data-selecting={selected.length > 0}>
              {selected.length > 0 && <BulkActions selected={selected} onChange={setSelected} />}
              <span className="muted push" role="status">
                {format.number(pageTokens.length * PAGE + 1)}–{format.number(pageTokens.length * PAGE + items.length)}{' '}
                of {format.number(total)}
              </span>
              <Button disabled={pageTokens.length === 0} onClick={() => turnTo(pageTokens.slice(0, -1))}>
                Previous
              </Button>
              <Button disabled={!next} onClick={() => next && turnTo([...pageTokens, next])}>
                Next
              </Button>
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}

function ModeAndRisks({ row }: { row: WorkloadRow }): ReactNode {
  const { phase, riskFlags, containers, gpu } = row;
  return (
    <span className="badges">
      <PolicyBadges workload={row} />
      <PhaseBadge phase={phase} />
      <RiskBadges flags={riskFlags} />
      <HeldBackBadges containers={containers} />
      {(gpu?.status === 'idle' || gpu?.status === 'under-used') && <Badge tone="warn">GPU {gpu.status}</Badge>}
    </span>
  );
}

/** State that starts again when `subject` changes. */
function useStateOf<Value>(subject: string, initial: Value): [Value, (value: Value) => void] {
  const [state, setState] = useState({ subject, value: initial });
  if (state.subject !== subject) setState({ subject, value: initial });
  return [state.subject === subject ? state.value : initial, (value) => setState({ subject, value })];
}
