// What the commands that keep running have in common.
import { pino, type Logger } from 'pino';

export function openLog(level: string): Logger {
  const log = pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    pino.destination({ dest: process.stderr.fd, sync: true }),
  );
  // Node's own listener would print a library's warning as plain text among the JSON lines.
  process.removeAllListeners('warning').on('warning', ({ name, message }) => {
    log.warn({ warning: name }, message);
  });
  return log;
}

/** A second signal finds no listener, and so ends the process at once. */
export function firstSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    const stop = (signal: NodeJS.Signals): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve(signal);
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}
