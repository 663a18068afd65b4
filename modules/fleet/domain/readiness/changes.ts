import type { ReadinessHistoryEntry, ReadinessState, ReadinessStatus } from '../../../../generated/models.ts';
import type { Assessment } from './summary.ts';

/** A cluster's readiness as its history has it. A check that is absent is unknown. */
export interface Recorded {
  state: ReadinessState;
  statuses: Partial<Record<string, ReadinessStatus>>;
}

export type ReadinessChange = Omit<ReadinessHistoryEntry, 'time'>;

/** The checks first, then the state that follows from them. */
export function changesSince(recorded: Recorded, now: Assessment): ReadinessChange[] {
  const changes = now.checks.flatMap(({ id, status, message }): ReadinessChange[] => {
    const fromStatus = recorded.statuses[id] ?? 'unknown';
    return fromStatus === status ? [] : [{ kind: 'check', checkId: id, fromStatus, toStatus: status, message }];
  });
  if (recorded.state === now.state) return changes;
  return [...changes, { kind: 'state', fromState: recorded.state, toState: now.state, message: explainState(now) }];
}

export function toRecorded({ state, checks }: Assessment): Recorded {
  return { state, statuses: Object.fromEntries(checks.map(({ id, status }) => [id, status])) };
}

export function explainState({ nextState, blockedBy }: Assessment): string {
  return nextState ? `Kept from ${nextState} by ${blockedBy.join(', ')}.` : 'Every blocking check passes.';
}
