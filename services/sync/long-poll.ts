import { monotonicNow, pause } from '../../adapters/kubernetes/waiting.ts';
import type { Hub } from '../hub.ts';

/** Seconds between looks, for when a hint is lost. */
const LOOK_EVERY = 2;

export interface LongPoll<T> {
  topic: string;
  /** Which of the topic's hints concern this caller. */
  concerns: (key: string) => boolean;
  /** Seconds. */
  wait: number;
  signal: AbortSignal;
  /** Undefined while there is no news. */
  look: () => Promise<T | undefined>;
}

/** Undefined when the time is up, the caller has gone or the hub is stopping. */
export async function longPoll<T>(
  hub: Hub,
  { topic, concerns, wait, signal, look }: LongPoll<T>,
): Promise<T | undefined> {
  const deadline = monotonicNow() + wait;
  let woken = new AbortController();
  const wake = (): void => {
    woken.abort();
  };
  const stopListening = hub.hints.listen(topic, (key) => {
    if (concerns(key)) wake();
  });
  const endings = [signal, hub.stopping];
  for (const ending of endings) ending.addEventListener('abort', wake);
  try {
    for (;;) {
      woken = new AbortController();
      const news = await look();
      const left = deadline - monotonicNow();
      if (news !== undefined || left <= 0 || endings.some(({ aborted }) => aborted)) return news;
      await pause(Math.min(left, LOOK_EVERY), woken.signal);
    }
  } finally {
    stopListening();
    for (const ending of endings) ending.removeEventListener('abort', wake);
  }
}
