import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Seconds on a clock that nobody can set. */
export function monotonicNow(): number {
  return performance.now() / 1000;
}

/** Ends early, without an error, when the signal fires. */
export async function pause(seconds: number, signal: AbortSignal): Promise<void> {
  await sleep(seconds * 1000, undefined, { signal }).catch(() => undefined);
}

export interface Backoff {
  first: number;
  longest: number;
}

/** Doubles with each failure in a row. The jitter keeps those that failed together from returning together. */
export function backoffDelay({ first, longest }: Backoff, failures: number): number {
  return Math.min(first * 2 ** (failures - 1), longest) * (0.75 + Math.random() / 4);
}

/**
 * Calls `listener` when the signal fires, or now if it has. Returns the way to stop listening, which `AbortSignal.any`
 * lacks: on Node 20 that keeps a record of every signal ever derived from a long-lived one.
 */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  setMaxListeners(Infinity, signal);
  if (signal.aborted) listener();
  else signal.addEventListener('abort', listener, { once: true });
  return () => {
    signal.removeEventListener('abort', listener);
  };
}

/** Stops waiting for work that cannot itself be cancelled. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => {
      reject(signal.reason as Error);
    });
    void work.then(resolve, reject).finally(stopListening);
  });
}
