import type { Logger } from 'pino';
import type { WorkloadRef } from '../../../../generated/models.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import type { HealthSource } from '../../adapters/health/source.ts';
import type { Pass } from '../../domain/applying/pass.ts';
import type { HealthQuestion, HealthReading } from '../../domain/applying/situation.ts';

/** Seconds between two readings, unless the agent's own interval is shorter. */
const EVERY = { soonAfterChange: 15, otherwise: 60 };

interface Inquiry extends HealthQuestion {
  key: string;
  askedAt: number;
  isOpen?: boolean;
  reading?: HealthReading;
  complaint?: string;
}

/** Asks in the background, so that a slow metrics store never delays a rollback for another cause. */
export class HealthReadings {
  readonly #source: HealthSource;
  readonly #interval: number;
  readonly #onAnswer: (key: string) => void;
  readonly #inquiries = new Map<string, Inquiry>();

  constructor(source: HealthSource, interval: number, onAnswer: (key: string) => void) {
    this.#source = source;
    this.#interval = interval;
    this.#onAnswer = onAnswer;
  }

  latest(key: string): HealthReading | undefined {
    return this.#inquiries.get(key)?.reading;
  }

  forget(isGone: (key: string) => boolean): void {
    for (const key of this.#inquiries.keys()) if (isGone(key)) this.#inquiries.delete(key);
  }

  /** Asks if that is due, and returns the seconds until it is due again. */
  follow(key: string, { situation: { workload, now }, healthQuestion: question }: Pass, log: Logger): number {
    if (!question) {
      this.#inquiries.delete(key);
      return Infinity;
    }
    const known = this.#inquiries.get(key);
    const isSame = known?.query === question.query && known.since === question.since;
    const inquiry: Inquiry = isSame ? known : { ...question, key, askedAt: -Infinity };
    this.#inquiries.set(key, inquiry);
    const isRecent = now - (question.since ?? -Infinity) < HOUR;
    const every = Math.min(this.#interval, isRecent ? EVERY.soonAfterChange : EVERY.otherwise);
    if (!inquiry.isOpen && now - inquiry.askedAt >= every) void this.#ask(workload, inquiry, now, log);
    return every;
  }

  async #ask(workload: WorkloadRef, inquiry: Inquiry, now: number, log: Logger): Promise<void> {
    const { query, since } = inquiry;
    const seconds = Math.min(Math.max(0, Math.floor(now - (since ?? now))), HOUR);
    const reading: HealthReading = { query, since, at: now };
    Object.assign(inquiry, { askedAt: now, isOpen: true });
    try {
      reading.values = await this.#source({ query, seconds, namespace: workload.namespace, workload: workload.name });
      inquiry.complaint = undefined;
    } catch (error) {
      if (inquiry.complaint !== messageOf(error))
        log.warn({ error: messageOf(error) }, 'cannot evaluate the health query');
      inquiry.complaint = messageOf(error);
    }
    Object.assign(inquiry, { reading, isOpen: false });
    this.#onAnswer(inquiry.key);
  }
}
