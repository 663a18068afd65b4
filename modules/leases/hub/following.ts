import type { Lab } from '../domain/lab.ts';
import type { LeasesHub } from './context.ts';
import type { LabView } from './labs.ts';

/** The lab now and after each change, for some seconds or until one of the signals. */
export async function* follow(
  hub: LeasesHub,
  namespace: string,
  signals: AbortSignal[],
  seconds: number,
): AsyncIterable<LabView> {
  const over = new AbortController();
  const end = (): void => {
    over.abort();
  };
  const timer = setTimeout(end, signals.some(({ aborted }) => aborted) ? 0 : seconds * 1000);
  for (const signal of signals) signal.addEventListener('abort', end);
  try {
    yield* hub.watchers.follow(namespace, over.signal);
  } finally {
    clearTimeout(timer);
    for (const signal of signals) signal.removeEventListener('abort', end);
  }
}

/** Runs `check` now and after each change, until the signal. Rejects with the first thing that it throws. */
export async function keepChecking(
  hub: LeasesHub,
  namespace: string,
  signal: AbortSignal,
  check: (lab: Lab) => void | Promise<void>,
): Promise<void> {
  for await (const { lab } of hub.watchers.follow(namespace, signal)) await check(lab);
}
