import type { Logger } from 'pino';
import { messageOf } from '../../../../platform/domain/text.ts';
import type { ThrottlingSource } from '../../adapters/throttling/source.ts';
import type { Situation } from '../../domain/applying/situation.ts';
import { mostThrottled, THROTTLING_WINDOW, type ThrottlingQuestion } from '../../domain/applying/starvation.ts';

/** Seconds between two readings. */
const EVERY = { soonAfterChange: 15, later: 60 };

export function throttlingCheckEvery({ since }: ThrottlingQuestion, now: number): number {
  return now - since > THROTTLING_WINDOW ? EVERY.later : EVERY.soonAfterChange;
}

interface Reading {
  at: number;
  since: number;
  periods?: Situation['throttling'];
}

/** Asks in the background, so that a slow metrics store never delays a rollback for another cause. */
export class ThrottlingReadings {
  readonly #source: ThrottlingSource;
  readonly #onAnswer: (key: string) => void;
  readonly #readings = new Map<string, Reading>();
  #warnedAt = -Infinity;

  constructor(source: ThrottlingSource, onAnswer: (key: string) => void) {
    this.#source = source;
    this.#onAnswer = onAnswer;
  }

  /** The latest answer that counts. Without a question, the workload is forgotten. */
  latest(key: string, question: ThrottlingQuestion | undefined, now: number, log: Logger): Situation['throttling'] {
    if (!question) {
      this.#readings.delete(key);
      return undefined;
    }
    const known = this.#readings.get(key);
    const reading = known?.since === question.since ? known : { at: -Infinity, since: question.since };
    this.#readings.set(key, reading);
    if (now - reading.at >= throttlingCheckEvery(question, now)) {
      reading.at = now;
      this.#ask(key, question, reading).catch((error: unknown) => {
        // One cause fails the readings of every workload.
        const isNews = now - this.#warnedAt >= THROTTLING_WINDOW;
        if (isNews) this.#warnedAt = now;
        log[isNews ? 'warn' : 'debug']({ error: messageOf(error) }, 'cannot read CPU throttling');
      });
    }
    return reading.periods;
  }

  async #ask(key: string, question: ThrottlingQuestion, reading: Reading): Promise<void> {
    const { pods, containers, since, countsFrom } = question;
    const { at: now } = reading;
    const namespace = pods[0]?.metadata.namespace ?? '';
    const named = pods.map(({ metadata: { name }, spec: { nodeName } }) => ({ name, nodeName }));
    // Also before it counts: a kubelet only has running totals, so its source needs an early reading.
    const readings = await this.#source.read({ namespace, pods: named, containers, since, now });
    if (now < countsFrom) return;
    reading.periods = mostThrottled(readings, question);
    if (reading.periods) this.#onAnswer(key);
  }
}
