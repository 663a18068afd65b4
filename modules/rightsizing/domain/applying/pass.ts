import type { Event, ResourceName } from '../../../../generated/models.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { isLive } from '../../../../platform/domain/kubernetes/pods.ts';
import { shorten } from '../../../../platform/domain/text.ts';
import { formatTime } from '../../../../platform/domain/time.ts';
import type { Action } from './actions.ts';
import type { HealthQuestion, Situation, Target } from './situation.ts';
import type { State } from './state.ts';

/** Why something is not being done. */
export interface Notice {
  type: 'skipped' | 'blocked' | 'failed';
  reason: string;
  message: string;
  resources?: ResourceName[];
  details?: Record<string, string>;
  /** When it ends by itself. */
  until?: number;
  /** Shown in the status, but too passing to be worth an event. */
  quiet?: boolean;
  /** It holds for a resize only. */
  needsRollout?: boolean;
}

export function blocked(reason: string, message: string, more: Partial<Notice> = {}): Notice {
  return { type: 'blocked', reason, message, ...more };
}

export function skipped(reason: string, message: string, more: Partial<Notice> = {}): Notice {
  return { type: 'skipped', reason, message, ...more };
}

const LONGEST_MESSAGE = 1024;
/** Keeps the object far below the size that the API server stores, however long the hub stays away. */
const MOST_UNSENT_EVENTS = 200;

/** One look at one workload. Steps edit a copy of its state and ask for actions; none of them does anything. */
export class Pass<S extends Target = Situation> {
  readonly situation: S;
  readonly state: State;
  readonly pods: Pod[];
  readonly actions: Action[] = [];
  notice?: Notice;
  /** The actions write again what something else has reverted. */
  repairsRevert = false;
  wakeAt?: number;
  /** What `Situation.health` should answer in the passes to come. */
  healthQuestion?: HealthQuestion;

  constructor(situation: S, state: State) {
    this.situation = situation;
    this.state = structuredClone(state);
    this.pods = situation.pods.filter(isLive);
  }

  get timestamp(): string {
    return formatTime(this.situation.now);
  }

  /** Whether that time has come. If not, asks for another pass then. */
  reached(time: number): boolean {
    if (this.situation.now >= time) return true;
    this.wakeAt = Math.min(this.wakeAt ?? Infinity, time);
    return false;
  }

  emit(event: Omit<Event, 'id' | 'time' | 'workload'> & { message: string }): void {
    const { state, situation } = this;
    state.eventCount = (state.eventCount ?? 0) + 1;
    state.outbox.push({
      ...event,
      id: situation.eventId(state.eventCount),
      time: this.timestamp,
      workload: situation.workload,
      message: shorten(event.message, LONGEST_MESSAGE),
    });
    if (state.outbox.length > MOST_UNSENT_EVENTS) {
      const oldestNotice = state.outbox.findIndex((unsent) => !recordsChange(unsent));
      state.outbox.splice(Math.max(oldestNotice, 0), 1);
    }
    if (recordsChange(event) && state.announced) state.announced.reasons = [];
  }

  /** Makes it an event, unless that was already done for this reason. */
  announce({ type, reason, message, resources, details, quiet }: Notice, recommendationID?: string): void {
    const { announced } = this.state;
    if (quiet || !announced || announced.reasons.includes(reason)) return;
    announced.reasons.push(reason);
    this.emit({ type, reason, message, resources, details, recommendationID });
  }

  /** The first notice of a pass is the one that its status shows. */
  stop(notice: Notice, recommendationID?: string): void {
    this.notice ??= notice;
    if (notice.until !== undefined) this.reached(notice.until);
    this.announce(notice, recommendationID);
  }
}

export function recordsChange({ type }: Pick<Event, 'type'>): boolean {
  return type === 'applied' || type === 'rolled_back' || type === 'released';
}
