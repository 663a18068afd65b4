import type { Lab } from '../../domain/leases/lab.ts';
import type { Hub } from '../hub.ts';
import type { LabView } from '../leases/labs.ts';
import { leaseRuntimeOf } from '../leases/runtime.ts';

/** The lab now and after each change, until the signal or for some seconds. */
export async function* follow(
  hub: Hub,
  namespace: string,
  signal: AbortSignal,
  seconds: number,
): AsyncIterable<LabView> {
  const over = new AbortController();
  const end = (): void => {
    over.abort();
  };
  const timer = setTimeout(end, signal.aborted ? 0 : seconds * 1000);
  signal.addEventListener('abort', end);
  try {
    yield* leaseRuntimeOf(hub).followers.follow(namespace, over.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Runs `check` now and after each change, until the signal. Rejects with the first thing that it throws. */
export async function keepChecking(
  hub: Hub,
  namespace: string,
  signal: AbortSignal,
  check: (lab: Lab) => void | Promise<void>,
): Promise<void> {
  for await (const { lab } of leaseRuntimeOf(hub).followers.follow(namespace, signal)) await check(lab);
}
