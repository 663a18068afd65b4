import type { Logger } from 'pino';
import type { KubeObject } from '../../domain/kubernetes/objects.ts';
import { messageOf } from '../../domain/text.ts';
import { backoffDelay, monotonicNow, onAbort, pause, type Backoff } from '../waiting.ts';
import type { KubeClient, Selection, Snapshot, WatchEvent } from './client.ts';
import { hasStatus, KubeError } from './errors.ts';
import type { Resource } from './resources.ts';

/** Seconds. */
export interface WatchTiming {
  /** Watches are kept short, because a dead connection looks like a quiet one until it fails to end. */
  watchFor: number;
  /** A watch that ends sooner, with nothing said, did not work. */
  provenAfter: number;
  /** Between looks for an optional resource that is not served. */
  lookAgainAfter: number;
  backoff: Backoff;
}

const TIMING: WatchTiming = {
  watchFor: 60,
  provenAfter: 0.5,
  lookAgainAfter: 30,
  backoff: { first: 0.2, longest: 10 },
};

export interface ListWatchOptions<T> extends Selection<T> {
  /** A resource that is not served counts as empty. */
  optional?: boolean;
  timing?: Partial<WatchTiming>;
  log: Logger;
}

export interface Receiver<T> {
  beforeList: () => void;
  onList: (snapshot: Snapshot<T>) => void;
  onEvent: (event: WatchEvent<T>) => void;
}

/** Lists, then watches, and recovers from whatever goes wrong with either. */
export class ListWatch<T extends KubeObject> {
  readonly #client: KubeClient;
  readonly #resource: Resource<T>;
  readonly #options: ListWatchOptions<T>;
  readonly #timing: WatchTiming;
  #isHealthy = false;
  #failures = 0;
  #lastFailure: unknown;
  /** Where the next watch resumes. Undefined calls for a list. */
  #position: string | undefined;

  constructor(client: KubeClient, resource: Resource<T>, options: ListWatchOptions<T>) {
    this.#client = client;
    this.#resource = resource;
    this.#options = options;
    this.#timing = { ...TIMING, ...options.timing };
  }

  get healthy(): boolean {
    return this.#isHealthy;
  }

  /** Never rejects. */
  async run(signal: AbortSignal, receiver: Receiver<T>): Promise<void> {
    const client = this.#client.fence(signal);
    const isStopped = (): boolean => signal.aborted;
    onAbort(signal, () => (this.#isHealthy = false));
    this.#position = undefined;
    while (!isStopped()) {
      try {
        this.#position ??= await this.#list(client, receiver);
        if (this.#position === undefined) await pause(this.#timing.lookAgainAfter, signal);
        else await this.#watch(client, this.#position, receiver);
      } catch (error) {
        if (isStopped()) return;
        await pause(this.#noteFailure(error), signal);
      }
    }
  }

  /** Returns the version from which to watch, or undefined when there is nothing to watch. */
  async #list(client: KubeClient, receiver: Receiver<T>): Promise<string | undefined> {
    receiver.beforeList();
    const snapshot = await client.snapshot(this.#resource, this.#options).catch((error: unknown) => {
      if (this.#options.optional && hasStatus(error, 404)) return undefined;
      throw error;
    });
    this.#isHealthy = true;
    receiver.onList(snapshot ?? { items: [], resourceVersion: '0' });
    return snapshot?.resourceVersion;
  }

  async #watch(client: KubeClient, after: string, receiver: Receiver<T>): Promise<void> {
    const { watchFor, provenAfter } = this.#timing;
    const began = monotonicNow();
    let proof: NodeJS.Timeout | undefined;
    const events = client.watch(this.#resource, this.#options, {
      after,
      seconds: Math.ceil(watchFor * (0.75 + Math.random() / 4)),
      onAccepted: () => {
        proof = setTimeout(() => {
          this.#noteSuccess();
        }, provenAfter * 1000);
      },
    });
    try {
      for await (const event of events) {
        receiver.onEvent(event);
        if (event.resourceVersion !== this.#position) this.#noteSuccess();
        this.#position = event.resourceVersion;
      }
    } finally {
      clearTimeout(proof);
    }
    if (this.#position === after && monotonicNow() - began < provenAfter)
      throw new KubeError(0, 'Network', 'The watch was closed at once');
  }

  #noteSuccess(): void {
    if (this.#failures > 1) this.#options.log.info('watching again');
    this.#failures = 0;
    this.#isHealthy = true;
  }

  /** Returns the seconds to wait. */
  #noteFailure(error: unknown): number {
    this.#isHealthy = false;
    // After an outage, a 410 is the first sign that the server is back.
    if (hasStatus(error, 410) && !hasStatus(this.#lastFailure, 410)) this.#failures = 0;
    this.#failures++;
    this.#lastFailure = error;
    // A broken connection resumes where it was. After a refusal or a stall, only a list is sure to catch up.
    if (!hasStatus(error, 0, 429) || error.reason === 'Timeout') this.#position = undefined;
    // Single resets and expired versions are everyday events.
    const level = this.#failures === 1 && hasStatus(error, 0, 410) ? 'debug' : 'warn';
    const retryIn = backoffDelay(this.#timing.backoff, this.#failures);
    this.#options.log[level]({ error: messageOf(error), failures: this.#failures, retryIn }, 'cannot watch');
    return retryIn;
  }
}
