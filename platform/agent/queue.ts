import { backoffDelay, monotonicNow, type Backoff } from '../adapters/waiting.ts';
import { DAY } from '../domain/time.ts';

const BACKOFF: Backoff = { first: 0.25, longest: 300 };
/** Seconds. A longer timer would overflow and fire at once; an early pass just asks for the rest. */
const LONGEST_DELAY = 24 * DAY;

/** Keys that need a pass. A key waits at most once, and is never with two workers at a time. */
export class WorkQueue {
  readonly #backoff: Backoff;
  /** In order of arrival. */
  readonly #waiting = new Set<string>();
  readonly #active = new Set<string>();
  readonly #addedWhileActive = new Set<string>();
  readonly #delayed = new Map<string, { due: number; timer: NodeJS.Timeout }>();
  readonly #failures = new Map<string, number>();
  readonly #idleWorkers: ((key: string | undefined) => void)[] = [];
  #isClosed = false;

  constructor(backoff = BACKOFF) {
    this.#backoff = backoff;
  }

  /** How many keys are due for a pass. */
  get depth(): number {
    return this.#waiting.size + this.#addedWhileActive.size;
  }

  add(key: string): void {
    if (this.#isClosed) return;
    if (this.#active.has(key)) {
      this.#addedWhileActive.add(key);
      return;
    }
    this.#waiting.add(key);
    this.#idleWorkers.shift()?.(this.#claim(key));
  }

  /** Of several delays for one key, the one that ends first counts. */
  addAfter(key: string, seconds: number): void {
    const delay = Math.min(Math.max(seconds, 0), LONGEST_DELAY);
    const due = monotonicNow() + delay;
    const earlier = this.#delayed.get(key);
    if (this.#isClosed || (earlier && earlier.due <= due)) return;
    clearTimeout(earlier?.timer);
    const timer = setTimeout(() => {
      this.#delayed.delete(key);
      this.add(key);
    }, delay * 1000);
    this.#delayed.set(key, { due, timer });
  }

  /** Adds the key after a delay that doubles with each call until `forget`. Returns that delay. */
  retry(key: string, backoff = this.#backoff): number {
    const failures = (this.#failures.get(key) ?? 0) + 1;
    this.#failures.set(key, failures);
    const seconds = backoffDelay(backoff, failures);
    this.addAfter(key, seconds);
    return seconds;
  }

  forget(key: string): void {
    this.#failures.delete(key);
  }

  /** Waits for a key, which is the caller's until `done`. Undefined once the queue is closed. */
  take(): Promise<string | undefined> {
    if (this.#isClosed) return Promise.resolve(undefined);
    const [key] = this.#waiting;
    if (key !== undefined) return Promise.resolve(this.#claim(key));
    return new Promise((resolve) => this.#idleWorkers.push(resolve));
  }

  done(key: string): void {
    this.#active.delete(key);
    if (this.#addedWhileActive.delete(key)) this.add(key);
  }

  close(): void {
    this.#isClosed = true;
    this.#waiting.clear();
    this.#addedWhileActive.clear();
    for (const { timer } of this.#delayed.values()) clearTimeout(timer);
    this.#delayed.clear();
    for (const dismiss of this.#idleWorkers.splice(0)) dismiss(undefined);
  }

  #claim(key: string): string {
    this.#waiting.delete(key);
    this.#active.add(key);
    return key;
  }
}
