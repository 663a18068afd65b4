import type { ReactNode } from 'react';
import { changesBetween } from './changes.ts';
import { Table } from './table.tsx';

interface Props {
  /** Undefined for something that was created. */
  before: unknown;
  /** Undefined for something that was deleted. */
  after: unknown;
  label?: string;
}

/** What differs between two JSON values: a row for each field that was added, changed or removed. */
export function Diff({ before, after, label = 'Changes' }: Props): ReactNode {
  return (
    <div className="diff">
      <Table
        label={label}
        rows={changesBetween(before, after)}
        rowKey={({ path }) => path}
        empty={<p className="muted">No field differs.</p>}
        columns={[
          { title: 'Field', cell: ({ path }) => path || 'value' },
          before !== undefined && { title: 'Before', cell: (row) => (row.before ? <del>{row.before}</del> : UNSET) },
          after !== undefined && { title: 'After', cell: (row) => (row.after ? <ins>{row.after}</ins> : UNSET) },
        ]}
      />
    </div>
  );
}

const UNSET = <span className="muted">not set</span>;
