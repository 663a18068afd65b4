import type { Duplex } from 'node:stream';

/** `pipe` would pause after each 16 KiB, and pay for a system call each time. */
const MOST_UNSENT = 256 * 1024;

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
