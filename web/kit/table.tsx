import { useState, type ReactNode } from 'react';
import type { Pages } from '../api/queries.ts';
import { Button } from './button.tsx';
import { number } from './format.ts';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** For numbers and for a row's buttons. */
  align?: 'right';
  /** In place of the title, which screen readers still get. `null` shows nothing. */
  header?: ReactNode;
  /** Lets the reader sort a list that is all there. */
  sortBy?: (row: Row) => string | number;
  /** For a list that the hub sorts. */
  sort?: { order: Order | undefined; toggle: () => void };
}

/** For a row's buttons: `{ ...ACTIONS_COLUMN, cell }`. */
export const ACTIONS_COLUMN = { title: 'Actions', header: null, align: 'right' } as const;

type Order = 'asc' | 'desc';

interface Props<Row> {
  label: string;
  /** A column that is `false` is left out. */
  columns: (Column<Row> | false)[];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** In place of a table without rows. */
  empty?: ReactNode;
  /** For a list that is all there and may be long: shows so many rows, and more on request. */
  atFirst?: number;
}

const ARIA_SORT = { asc: 'ascending', desc: 'descending' } as const;

export function Table<Row>({
  label,
  columns: offered,
  rows,
  rowKey,
  empty,
  atFirst = Infinity,
}: Props<Row>): ReactNode {
  const [most, setMost] = useState(atFirst);
  const [sorted, setSorted] = useState<{ title: string; order: Order }>();
  if (rows.length === 0 && empty) return empty;
  const columns = offered.filter((column) => column !== false);
  const sortBy = columns.find(({ title }) => title === sorted?.title)?.sortBy;
  const sign = sorted?.order === 'desc' ? -1 : 1;
  const shown = sortBy ? rows.toSorted((a, b) => sign * compare(sortBy(a), sortBy(b))) : rows;

  const sortOf = ({ title, sort, sortBy: isSortable }: Column<Row>): Column<Row>['sort'] => {
    if (!isSortable) return sort;
    const order = sorted?.title === title ? sorted.order : undefined;
    return { order, toggle: () => setSorted({ title, order: order === 'asc' ? 'desc' : 'asc' }) };
  };

  return (
    // It scrolls sideways on a narrow screen, which takes focus to do by keyboard.
    <div className="table" tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading key={column.title} {...column} sort={sortOf(column)} />
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.slice(0, most).map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ title, align, cell }) => (
                <td key={title} className={align}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > most && (
        <div className="more">
          <Button variant="quiet" small onClick={() => setMost(most * 4)}>
            Show more ({number(rows.length - most)} left)
          </Button>
        </div>
      )}
    </div>
  );
}

function Heading({ title, header, align, sort }: Omit<Column<never>, 'cell' | 'sortBy'>): ReactNode {
  return (
    <th scope="col" className={align} aria-sort={sort?.order && ARIA_SORT[sort.order]}>
      {sort ? (
        <button type="button" onClick={sort.toggle}>
          {title}
        </button>
      ) : (
        <span className={header === undefined ? undefined : 'unseen'}>{title}</span>
      )}
      {header}
    </th>
  );
}

function compare(a: string | number, b: string | number): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  return String(a).localeCompare(String(b), 'en', { numeric: true });
}

/** Goes under a list from `usePages`. */
export function More({ pages }: { pages: Pages<unknown> }): ReactNode {
  if (!pages.hasMore) return null;
  return (
    <div className="more">
      <Button aria-busy={pages.isLoadingMore} onClick={pages.loadMore}>
        Show more
      </Button>
    </div>
  );
}
