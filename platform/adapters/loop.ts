import { setTimeout as sleep } from 'node:timers/promises';

export interface LoopOptions {
  /** Seconds from the end of one pass to the start of the next. */
  every: number;
  /** Seconds before the first pass, which otherwise starts at once. */
  after?: number;
  pass: (stopping: AbortSignal) => Promise<void>;
  onError: (error: unknown) => void;
}

/** Background work that repeats. Passes never overlap, and one that fails does not end the loop. */
export class Loop {
  readonly #stopping = new AbortController();
  #woken = new AbortController();
  #finished = Promise.resolve();

  start(options: LoopOptions): void {
    this.#finished = this.#repeat(options);
  }

  /** Starts the next pass without waiting; during a pass, right after it. */
  wake(): void {
    this.#woken.abort();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    this.wake();
    await this.#finished;
  }

  async #repeat({ every, after, pass, onError }: LoopOptions): Promise<void> {
    const { signal } = this.#stopping;
    if (after) await this.#rest(after);
    while (!signal.aborted) {
      this.#woken = new AbortController();
      await pass(signal).catch((error: unknown) => {
        if (!signal.aborted) onError(error);
      });
      await this.#rest(every);
    }
  }

  #rest(seconds: number): Promise<void> {
    return sleep(seconds * 1000, undefined, { signal: this.#woken.signal }).catch(() => undefined);
  }
}
