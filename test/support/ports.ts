// A port that the system hands out may go to another process before a server has bound it, or while that restarts.
// These come from below the system's range, in blocks that a process claims by listening on their first port.
import { once } from 'node:events';
import { createServer } from 'node:net';

const [FIRST, LAST, BLOCK] = [20_000, 32_000, 20];

async function listenOn(port) {
  const server = createServer().listen(port, '127.0.0.1').unref();
  try {
    await once(server, 'listening');
    return server;
  } catch (error) {
    if (error.code === 'EADDRINUSE') return undefined;
    throw error;
  }
}

async function* unusedPorts() {
  for (let block = FIRST; block < LAST; block += BLOCK) {
    if (!(await listenOn(block))) continue;
    for (let port = block + 1; port < block + BLOCK; port++) {
      const server = await listenOn(port);
      if (!server) continue;
      await once(server.close(), 'close');
      yield port;
    }
  }
}

const ports = unusedPorts();

/** A loopback port that nothing listens on, and that no other test is given while this process runs. */
export async function freePort() {
  const { value, done } = await ports.next();
  if (done) throw new Error(`No port is free between ${FIRST} and ${LAST}.`);
  return value;
}
