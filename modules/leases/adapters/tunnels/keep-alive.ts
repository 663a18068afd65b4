import type { Http2Session } from 'node:http2';

const PING_EVERY_MS = 10_000;
const MOST_SILENT_PINGS = 2;

/**
 * Destroys a connection that has been silent for half a minute, as after a pulled cable. grpc-js's own keepalive would
 * also destroy one that is closing, where Node cannot ping, and with it the tunnels that are draining.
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
