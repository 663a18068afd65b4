// What was last fetched from each source of prices. It belongs to no cluster or team.
import type { Db } from '../database.ts';

export interface StoredList<Content> {
  /** Of the last read that succeeded. */
  content: Content | null;
  fetchedAt: Date | null;
  /** Seconds since that read, and since the last attempt. */
  age: number | null;
  sinceTried: number;
  /** Why the last attempt failed. */
  error: string | null;
}

export function readPriceList<Content>(db: Db, name: string): Promise<StoredList<Content> | undefined> {
  return db('price_lists')
    .where({ name })
    .first<StoredList<Content> | undefined>(
      'content',
      'error',
      'fetched_at as fetchedAt',
      db.raw('extract(epoch from now() - fetched_at)::float8 as age'),
      db.raw('extract(epoch from now() - tried_at)::float8 as "sinceTried"'),
    );
}

export async function storePriceList(db: Db, name: string, content: unknown): Promise<void> {
  const now = db.fn.now();
  await db('price_lists')
    .insert({ name, content: JSON.stringify(content), fetched_at: now, tried_at: now, error: null })
    .onConflict('name')
    .merge();
}

/** The content stays. The message may quote a file, and PostgreSQL takes no NUL. */
export async function notePriceListFailure(db: Db, name: string, error: string): Promise<void> {
  await db('price_lists')
    .insert({ name, tried_at: db.fn.now(), error: error.replaceAll('\0', '') })
    .onConflict('name')
    .merge(['tried_at', 'error']);
}
