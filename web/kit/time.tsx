import type { ReactNode } from 'react';
import { parseTime } from '../../platform/domain/time.ts';
import { dateTime, relativeTime } from './format.ts';
import { createStore } from './store.ts';

const TICK_MS = 5000;
const clock = createStore(Date.now() / 1000);
setInterval(() => clock.set(Date.now() / 1000), TICK_MS);

/** Unix seconds, which move on every few seconds. */
export const useNow = clock.useValue;

/** An RFC 3339 time as "5m ago", or with `exact` as a date. The other form is its tooltip. */
export function Time({ value, exact }: { value: string | undefined; exact?: boolean }): ReactNode {
  const now = useNow();
  if (value === undefined) return <span className="muted">never</span>;
  const [relative, absolute] = [relativeTime(parseTime(value), now), dateTime(parseTime(value))];
  return (
    <time dateTime={value} title={exact ? relative : absolute}>
      {exact ? absolute : relative}
    </time>
  );
}
