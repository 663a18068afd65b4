import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { hasStatus } from '../adapters/kubernetes/errors.ts';
import { onAbort, type Backoff } from '../adapters/waiting.ts';
import { WorkQueue } from './queue.ts';

/** A conflict means that the cache was a moment behind, which mends itself. */
const AFTER_CONFLICT: Backoff = { first: 0.02, longest: 5 };

export type Outcome =
  | { kind: 'done' }
  | { kind: 'after'; seconds: number }
  /** Trying again cannot help until something changes. */
  | { kind: 'stalled'; message: string };

export interface ControllerOptions {
  name: string;
  workers: number;
  /** Reads the current state and moves it towards the wanted one. It is not told why it was called. */
  reconcile: (key: string, log: Logger) => Promise<Outcome>;
  log: Logger;
}

/** Runs passes over keys, and is the one place that turns their outcomes into scheduling. */
export class Controller {
  readonly #options: ControllerOptions;
  readonly #queue = new WorkQueue();
  #hasRun = false;

  constructor(options: ControllerOptions) {
    this.#options = options;
  }

  get depth(): number {
    return this.#queue.depth;
  }

  enqueue(key: string): void {
    this.#queue.add(key);
  }

  /** Starts no pass once the signal fires, and resolves when those in flight have ended. */
  async run(signal: AbortSignal): Promise<void> {
    if (this.#hasRun) throw new Error(`The controller ${this.#options.name} has run before. Make one for each run.`);
    this.#hasRun = true;
    onAbort(signal, () => {
      this.#queue.close();
    });
    await Promise.all(Array.from({ length: this.#options.workers }, () => this.#work(signal)));
  }

  async #work(signal: AbortSignal): Promise<void> {
    for (;;) {
      const key = await this.#queue.take();
      // Passes that only read caches would otherwise starve watches and the renewal of the Lease.
      await nextTurn();
      if (key === undefined || signal.aborted) return;
      await this.#pass(key, signal);
      this.#queue.done(key);
    }
  }

  async #pass(key: string, signal: AbortSignal): Promise<void> {
    const { name, reconcile } = this.#options;
    const log = this.#options.log.child({ controller: name, key, pass: randomUUID() });
    try {
      const outcome = await reconcile(key, log);
      this.#queue.forget(key);
      if (outcome.kind === 'after') this.#queue.addAfter(key, outcome.seconds);
      if (outcome.kind === 'stalled') log.warn({ reason: outcome.message }, 'stalled until something changes');
    } catch (error) {
      if (signal.aborted) log.debug({ err: error }, 'the pass was cut short');
      else if (hasStatus(error, 409)) log.debug({ retryIn: this.#queue.retry(key, AFTER_CONFLICT) }, 'met a conflict');
      else log.error({ err: error, retryIn: this.#queue.retry(key) }, 'the pass failed and will be tried again');
    }
  }
}
