import {
  notePriceListFailure,
  readPriceList,
  storePriceList,
  type StoredList,
} from '../../../../db/cost/price-lists.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import type { CostHub } from '../context.ts';

/** Seconds. */
export interface Lifetime {
  freshFor: number;
  retryAfter: number;
  /** How long the last good content serves while the source fails. */
  keepFor: number;
}

export function usable<Content>(stored: StoredList<Content> | undefined, keepFor: number): Content | undefined {
  return (stored?.age ?? Infinity) <= keepFor ? (stored?.content ?? undefined) : undefined;
}

export function isDue(stored: StoredList<unknown> | undefined, { freshFor, retryAfter }: Lifetime): boolean {
  return !stored || stored.sinceTried >= (stored.error === null ? freshFor : retryAfter);
}

/** Fetches only when it is time. The database holds the result, so a restart or another replica asks no sooner. */
export async function cached<Content>(
  { db, log }: CostHub,
  name: string,
  lifetime: Lifetime,
  fetch: () => Promise<Content>,
): Promise<Content | undefined> {
  const stored = await readPriceList<Content>(db, name);
  if (!isDue(stored, lifetime)) return usable(stored, lifetime.keepFor);
  try {
    const content = await fetch();
    await storePriceList(db, name, content);
    return content;
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    log.warn({ prices: name, error: error.message }, 'could not read prices, and will try again');
    await notePriceListFailure(db, name, error.message);
    return usable(stored, lifetime.keepFor);
  }
}
