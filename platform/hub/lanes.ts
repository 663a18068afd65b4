// Background work for many namespaces, clusters or channels, of which none may hold up another.
import pLimit, { type LimitFunction } from 'p-limit';
import { onAbort, pause } from '../adapters/waiting.ts';

export interface LaneOptions {
  /** How many tasks start together. Without it, all do. */
  atOnce?: number;
  /** Seconds after which a task that has not ended stops counting towards `atOnce`. */
  slowAfter?: number;
  onError: (error: unknown, key: string) => void;
}

/** Runs one task at a time for each key, beside those of the other keys. */
export class Lanes {
  readonly #options: LaneOptions;
  readonly #limit: LimitFunction;
  readonly #tasks = new Map<string, Promise<void>>();

  constructor(options: LaneOptions) {
    this.#options = options;
    this.#limit = pLimit(options.atOnce ?? Infinity);
  }

  get isIdle(): boolean {
    return this.#tasks.size === 0;
  }

  /** Does nothing while the key's last task has not ended. */
  start(key: string, task: () => Promise<unknown>): void {
    if (this.#tasks.has(key)) return;
    const { slowAfter = 0, onError } = this.#options;
    const run = async (): Promise<void> => {
      const ended = new AbortController();
      await new Promise<void>((begin) => {
        void this.#limit(() => {
          begin();
          return pause(slowAfter, ended.signal);
        });
      });
      try {
        await task();
      } catch (error) {
        onError(error, key);
      } finally {
        ended.abort();
        this.#tasks.delete(key);
      }
    };
    this.#tasks.set(key, run());
  }

  async settled(): Promise<void> {
    while (!this.isIdle) await Promise.all(this.#tasks.values());
  }
}

export interface Round extends LaneOptions {
  /** Starts what is due. */
  startDue: (lanes: Lanes) => Promise<void>;
  /** Seconds after which it looks again while a task is still under way, so that the others' next turn is not late. */
  againAfter: number;
}

/** Ends when all that it has started has ended. */
export async function workInLanes({ startDue, againAfter, ...options }: Round, stopping: AbortSignal): Promise<void> {
  const lanes = new Lanes(options);
  const over = new AbortController();
  const end = (): void => {
    over.abort();
  };
  const stopListening = onAbort(stopping, end);
  try {
    await startDue(lanes);
    void lanes.settled().then(end);
    for (;;) {
      await pause(againAfter, over.signal);
      if (over.signal.aborted) return;
      await startDue(lanes);
    }
  } finally {
    stopListening();
    await lanes.settled();
  }
}
