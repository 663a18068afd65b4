import type { Logger } from 'pino';
import { Loop } from '../adapters/loop.ts';
import { messageOf } from '../domain/text.ts';

/** A failure is logged when it is new, and not on every round. */
export function repeat(log: Logger, job: string, every: number, work: (signal: AbortSignal) => Promise<void>): Loop {
  const loop = new Loop();
  let complaint: string | undefined;
  loop.start({
    every,
    pass: async (signal) => {
      await work(signal);
      complaint = undefined;
    },
    onError: (error) => {
      if (complaint !== messageOf(error)) log.warn({ error: messageOf(error) }, `cannot ${job}`);
      complaint = messageOf(error);
    },
  });
  return loop;
}
