import type { ReactNode } from 'react';
import type { ConfigChange } from '../../../../generated/models.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import {
  Card,
  changesBetween,
  DialogButton,
  Empty,
  format,
  Loaded,
  More,
  Page,
  Table,
  Time,
  usePages,
  type Column,
} from '../../../kit/index.ts';
import './audit.css';
import { ActionBadge, Entry, nameOf, sidesOf, Target } from './entry.tsx';
import { AuditFilters, useAuditQuery } from './filters.tsx';

const COLUMNS: Column<ConfigChange>[] = [
  { title: 'Time', cell: ({ time }) => <Time value={time} exact /> },
  { title: 'Action', cell: ({ action }) => <ActionBadge action={action} /> },
  {
    title: 'Target',
    cell: (change) => (
      <>
        <span className="audit-text">
          <Target change={change} />
        </span>
        {change.target.cluster !== nameOf(change.target) && <span className="sub">{change.target.cluster}</span>}
      </>
    ),
  },
  { title: 'Who', cell: ({ actor }) => <span className="audit-text">{actor.name}</span> },
  {
    title: 'Reason',
    cell: (change) => (
      <>
        <span className="audit-text">{change.reason}</span>
        <span className="sub audit-text">{changedFields(change)}</span>
      </>
    ),
  },
  {
    title: 'Details',
    header: null,
    align: 'right',
    cell: (change) => (
      <DialogButton small wide label="Details" title={`${format.words(change.action)}: ${nameOf(change.target)}`}>
        <Entry change={change} />
      </DialogButton>
    ),
  },
];

export default function Audit(): ReactNode {
  const query = useAuditQuery();
  const changes = usePages('queryConfigAudit', { query: { ...query, limit: 50 } }, { keepPrevious: true });
  const empty = Object.values(query).some(Boolean) ? (
    <Empty title="No change matches">Names and ids must match exactly. Try fewer filters.</Empty>
  ) : (
    <Empty title="Nothing has been changed yet">Every change shows here, with who made it and why.</Empty>
  );
  return (
    <Page title="Audit log" description="Who changed what, and why. What agents did to workloads is under Activity.">
      <AuditFilters />
      <Card>
        <Loaded read={changes}>
          {(rows) => <Table label="Audit log" rows={rows} rowKey={({ id }) => id} empty={empty} columns={COLUMNS} />}
        </Loaded>
        <More pages={changes} />
      </Card>
    </Page>
  );
}

/** Nothing for a creation or a deletion, where it would be every field. */
function changedFields(change: ConfigChange): string {
  const { before, after } = sidesOf(change);
  if (before === undefined || after === undefined) return '';
  const paths = changesBetween(before, after).map(({ path }) => path);
  return paths.length > 0 ? `Changed ${listSome(paths, 3)}` : '';
}
