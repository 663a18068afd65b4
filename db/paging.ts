// Keyset paging: a page starts after the sort key of the last row, so rows that come and go shift nothing.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { Problem } from '../platform/domain/problem.ts';
import type { Query } from './sql.ts';

/** The keys of an order are never null, and together they are unique. */
export interface SortKey {
  /** SQL written by us, never by a caller. */
  expression: string;
  direction: 'asc' | 'desc';
}

export interface PageRequest {
  /** Without one, the page holds every row. */
  limit?: number;
  continue?: string;
  /** Signs the tokens, so that only positions that a hub gave out for this order reach the database. */
  key: Buffer;
}

export interface Page<T> {
  items: T[];
  continue?: string;
}

export async function readPage<Row>(query: Query, order: readonly SortKey[], request: PageRequest): Promise<Page<Row>> {
  const { limit, key } = request;
  const sign = (position: string): string =>
    createHmac('sha256', key)
      .update(JSON.stringify([order, position]))
      .digest('base64url')
      .slice(0, 22);

  if (request.continue) startAfter(query, order, openToken(request.continue, sign));
  // As text, so that a timestamp or a number comes back with every digit.
  query.select(
    query.client.raw(
      `json_build_array(${order.map(({ expression }) => `(${expression})::text`).join()}) as page_position`,
    ),
  );
  query.orderByRaw(order.map(({ expression, direction }) => `${expression} ${direction}`).join());
  if (limit !== undefined) query.limit(limit + 1);

  const rows = (await query) as (Row & { page_position: string[] })[];
  const items = rows.slice(0, limit);
  if (items.length === rows.length) return { items };
  const position = Buffer.from(JSON.stringify(items.at(-1)?.page_position)).toString('base64url');
  return { items, continue: `${position}.${sign(position)}` };
}

function openToken(token: string, sign: (position: string) => string): string[] {
  const [position = ''] = token.split('.');
  const [given, expected] = [Buffer.from(token), Buffer.from(`${position}.${sign(position)}`)];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
    const message =
      '`continue` is not from this list in this order. Pass it back unchanged, or start from the first page.';
    throw new Problem(400, 'invalid_continue', message);
  }
  return JSON.parse(Buffer.from(position, 'base64url').toString()) as string[];
}

/** `a >= x and (a > x or ...)`, and not a row comparison, since the keys may run in different directions. */
function startAfter(query: Query, order: readonly SortKey[], position: string[]): void {
  const condition = order.reduceRight((rest, { expression, direction }) => {
    const beyond = direction === 'asc' ? '>' : '<';
    return `${expression} ${beyond}= ? and (${expression} ${beyond} ? or (${rest}))`;
  }, 'false');
  query.whereRaw(
    `(${condition})`,
    position.flatMap((value) => [value, value]),
  );
}
