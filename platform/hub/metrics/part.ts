import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../domain/time.ts';
import { render, type Family } from './families.ts';

/** Seconds. */
export interface Timing {
  /** A reading is served for at least this long. */
  freshFor: number;
  /** How long a scrape waits for a new reading before it takes the last one. */
  patience: number;
  /** After this long without a new one, a reading is no longer shown. */
  usableFor: number;
}

const TIMING: Timing = { freshFor: 5, patience: 2, usableFor: 10 * MINUTE };
/** However often anyone scrapes, reading a part takes at most a twentieth of the time. */
const REST_PER_SECOND_OF_WORK = 19;

const clock = (): number => performance.now() / 1000;

/** Some of the page. It is read at most once at a time, and its failure or slowness never fails a scrape. */
export class CachedPart {
  readonly #read: () => Promise<Family[]>;
  readonly #onError: (error: unknown) => void;
  readonly #timing: Timing;
  #last?: { text: string; at: number };
  #hasFailed = false;
  #dueAt = 0;
  /** Settles when the reading under way has ended, or is no longer worth waiting for. */
  #reading?: Promise<unknown>;

  constructor(read: () => Promise<Family[]>, onError: (error: unknown) => void, timing = TIMING) {
    this.#read = read;
    this.#onError = onError;
    this.#timing = timing;
  }

  async get(): Promise<{ text: string; isUp: boolean }> {
    const { patience, usableFor } = this.#timing;
    if (!this.#reading && clock() >= this.#dueAt) {
      const refreshed = this.#refresh().finally(() => (this.#reading = undefined));
      this.#reading = Promise.race([refreshed, sleep(patience * 1000, undefined, { ref: false })]);
    }
    await this.#reading;
    const usable = this.#last && clock() - this.#last.at <= usableFor ? this.#last : undefined;
    return { text: usable?.text ?? '', isUp: usable !== undefined && !this.#hasFailed };
  }

  async #refresh(): Promise<void> {
    const { freshFor, usableFor } = this.#timing;
    const started = clock();
    try {
      this.#last = { text: await render(await this.#read()), at: clock() };
      this.#hasFailed = false;
    } catch (error) {
      this.#hasFailed = true;
      this.#onError(error);
    }
    const rest = Math.min((clock() - started) * REST_PER_SECOND_OF_WORK, usableFor / 5);
    this.#dueAt = clock() + Math.max(freshFor, rest);
  }
}
