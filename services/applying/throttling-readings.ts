import type { Logger } from 'pino';
import type { ThrottlingSource } from '../../adapters/throttling/source.ts';
import type { ThrottlingQuestion } from '../../domain/applying/health.ts';
import type { Situation } from '../../domain/applying/situation.ts';
import { messageOf } from '../../domain/text.ts';

export const THROTTLING_CHECK = 15;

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
    if (now - reading.at >= THROTTLING_CHECK) {
      reading.at = now;
      this.#ask(key, question, reading).catch((error: unknown) => {
        log.warn({ error: messageOf(error) }, 'cannot read CPU throttling');
      });
    }
    return reading.periods;
  }

  async #ask(
    key: string,
    { pods, containers, since, countsFrom }: ThrottlingQuestion,
    reading: Reading,
  ): Promise<void> {
    const { at: now } = reading;
    const namespace = pods[0]?.metadata.namespace ?? '';
    const named = pods.map(({ metadata: { name }, spec: { nodeName } }) => ({ name, nodeName }));
    // Also before it counts: a kubelet only has running totals, so its source needs an early reading.
    const periods = await this.#source.read({ namespace, pods: named, containers, since, now });
    if (now < countsFrom) return;
    reading.periods = periods;
    this.#onAnswer(key);
  }
}
