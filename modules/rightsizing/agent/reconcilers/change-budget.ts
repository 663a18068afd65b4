import type { WorkloadRef } from '../../../../generated/models.ts';
import type { Condition } from '../../../../platform/domain/kubernetes/objects.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { workloadOfRecord } from '../../domain/applying/objects.ts';
import { quotaClaimsOf, stateOf, type QuotaClaim } from '../../domain/applying/state.ts';
import type { ClusterView } from '../cluster-view.ts';

/** Limits how many workloads change at once, and in which quota. The records say so, and it holds across restarts. */
export class ChangeBudget {
  readonly #view: ClusterView;
  readonly #most: number;
  readonly #patience: number;
  /** Changes that were decided and whose record is still being written. */
  readonly #reserved = new Map<string, { namespace: string; claims: readonly QuotaClaim[] }>();
  readonly #waiting = new Set<string>();

  constructor(view: ClusterView, most: number, patience: number) {
    this.#view = view;
    this.#most = most;
    this.#patience = patience;
  }

  /** A change that has long been held up, as by a freeze or a disruption budget, no longer keeps others waiting. */
  room(now: number): number {
    const isHeldUp = ({ type, status, lastTransitionTime = '' }: Condition): boolean =>
      type === 'Blocked' && status === 'True' && parseTime(lastTransitionTime) + this.#patience < now;
    const changing = this.#view
      .recordsWith('progress')
      .filter(({ status }) => !status?.conditions?.some(isHeldUp))
      .map(workloadOfRecord)
      .filter((workload) => this.#view.objectOf(workload));
    return this.#most - new Set([...changing.map(workloadKey), ...this.#reserved.keys()]).size;
  }

  /** What the changes of other workloads in its namespace have reserved of the quotas. */
  quotaClaimsBeside(workload: WorkloadRef): QuotaClaim[] {
    const changing = new Map(this.#reserved);
    for (const record of this.#view.recordsWith('progress')) {
      const other = workloadOfRecord(record);
      const claims = quotaClaimsOf(stateOf(record.status));
      if (this.#view.objectOf(other) && !changing.has(workloadKey(other))) {
        changing.set(workloadKey(other), { namespace: other.namespace, claims });
      }
    }
    changing.delete(workloadKey(workload));
    return [...changing.values()].flatMap(({ namespace, claims }) => (namespace === workload.namespace ? claims : []));
  }

  reserve(workload: WorkloadRef, claims: readonly QuotaClaim[] = []): void {
    this.#reserved.set(workloadKey(workload), { namespace: workload.namespace, claims });
  }

  wait(key: string): void {
    this.#waiting.add(key);
  }

  /** Call it after each pass. Returns those whose turn has come, longest waiting first. */
  settle(key: string, now: number): string[] {
    this.#reserved.delete(key);
    if (this.#waiting.size === 0) return [];
    const room = this.room(now);
    const next = room > 0 ? [...this.#waiting].slice(0, room) : [];
    for (const waiter of next) this.#waiting.delete(waiter);
    return next;
  }
}
