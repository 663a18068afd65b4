import { monotonicNow, pause } from '../adapters/waiting.ts';
import type { Platform } from './platform.ts';

/** Its key is a cluster that was deleted, had its epoch confirmed, or had a lease namespace bound to it. */
export const CLUSTER_TOPIC = 'cluster';

/** Seconds between looks, for the hint of a replica that died right after its commit. Other losses come as a gap. */
const LOOK_EVERY = 30;

export interface LongPoll<T> {
  /** For each topic, which of its hints concern this caller. */
  wakeOn: Record<string, (key: string) => boolean>;
  /** Seconds. */
  lookEvery?: number;
  /** Seconds. */
  wait: number;
  signal: AbortSignal;
  /** Undefined while there is no news. */
  look: () => Promise<T | undefined>;
}

/** Undefined when the time is up, the caller has gone or the hub is stopping. */
export async function longPoll<T>(
  hub: Pick<Platform, 'hints' | 'stopping'>,
  { wakeOn, lookEvery = LOOK_EVERY, wait, signal, look }: LongPoll<T>,
): Promise<T | undefined> {
  const deadline = monotonicNow() + wait;
  let woken = new AbortController();
  const wake = (): void => {
    woken.abort();
  };
  const subscriptions = Object.entries(wakeOn).map(([topic, concerns]) =>
    hub.hints.listen(topic, (key) => {
      if (concerns(key)) wake();
    }),
  );
  subscriptions.push(hub.hints.onGap(wake));
  const endings = [signal, hub.stopping];
  for (const ending of endings) ending.addEventListener('abort', wake);
  try {
    for (;;) {
      woken = new AbortController();
      const news = await look();
      const left = deadline - monotonicNow();
      if (news !== undefined || left <= 0 || endings.some(({ aborted }) => aborted)) return news;
      await pause(Math.min(left, lookEvery), woken.signal);
    }
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
    for (const ending of endings) ending.removeEventListener('abort', wake);
  }
}
