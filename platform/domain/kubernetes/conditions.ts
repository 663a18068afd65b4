import { formatTime } from '../time.ts';
import type { Condition } from './objects.ts';

/**
 * The wanted conditions, each with the time since which it has had its status. Those that are not wanted are dropped.
 */
export function withConditions<C extends Omit<Condition, 'lastTransitionTime'>>(
  existing: readonly Pick<Condition, 'type' | 'status' | 'lastTransitionTime'>[] | undefined,
  wanted: readonly C[],
  now: number,
): (C & { lastTransitionTime: string })[] {
  return wanted.map((condition) => {
    const unchanged = existing?.find(({ type, status }) => type === condition.type && status === condition.status);
    return { ...condition, lastTransitionTime: unchanged?.lastTransitionTime ?? formatTime(Math.floor(now)) };
  });
}
