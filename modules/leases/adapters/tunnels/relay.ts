import type { Http2Session } from 'node:http2';
import type { Duplex } from 'node:stream';

/** `pipe` would pause after each 16 KiB, and pay for a system call each time. */
const MOST_UNSENT = 256 * 1024;

const PING_EVERY_MS = 10_000;
const MOST_SILENT_PINGS = 2;

/** Copies bytes as fast as `to` takes them, until the signal. Settles when `from` has ended, and leaves `to` open. */
export async function relay(from: Duplex, to: Duplex, signal: AbortSignal): Promise<void> {
  if (from.readableEnded) return;
  const copy = (bytes: Buffer): void => {
    to.write(bytes);
    if (to.writableLength >= MOST_UNSENT) from.pause();
  };
  from.on('data', copy);
  to.on('drain', () => from.resume());
  signal.addEventListener('abort', () => from.off('data', copy));
  await new Promise((resolve) => from.once('end', resolve));
}

/**
 * Destroys a connection that has been silent for half a minute, as after a pulled cable. One that is closing is spared,
 * since Node cannot ping there and its tunnels are draining.
 */
export function keepAlive(session: Http2Session): void {
  let [heard, silentPings] = [0, 0];
  const timer = setInterval(() => {
    if (session.closed || session.destroyed) return;
    const { bytesRead } = session.socket;
    silentPings = bytesRead > heard ? 0 : silentPings + 1;
    heard = bytesRead;
    if (silentPings >= MOST_SILENT_PINGS) session.destroy();
    else session.ping(() => undefined);
  }, PING_EVERY_MS).unref();
  session.once('close', () => {
    clearInterval(timer);
  });
}
