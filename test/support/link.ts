import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { atTheEnd } from './cleanup.ts';

const BACKEND_KEY = Buffer.from('K\0\0\0\x0c', 'latin1');

/**
 * The network between one hub and a PostgreSQL on loopback. A connection that has been silenced stays so, and neither
 * end learns of it. With `asPooler` it greets with a process number of its own, as PgBouncer does.
 */
export async function startLink(storage, { asPooler = false } = {}) {
  const connections = new Set();
  let isCut = false;
  let trigger;
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const upstream = connect({ port: Number(storage.url.port), host: '127.0.0.1', allowHalfOpen: true, noDelay: true });
    const connection = { isSilent: isCut, sockets: [client, upstream], hidesProcess: asPooler };
    connections.add(connection);
    client.on('data', (bytes) => {
      if (connection.isSilent) return;
      connection.isListening ||= bytes.includes('listen allot_hints');
      connection.isNotifying ||= bytes.includes('pg_notify');
      if (trigger && bytes.includes(trigger.text)) trigger = void trigger.act();
      upstream.write(bytes);
    });
    upstream.on('data', (bytes) => {
      const key = connection.hidesProcess ? bytes.indexOf(BACKEND_KEY) : -1;
      if (key >= 0) connection.hidesProcess = !bytes.writeInt32BE(1, key + BACKEND_KEY.length);
      if (!connection.isSilent) client.write(bytes);
    });
    for (const [from, to] of [connection.sockets, connection.sockets.toReversed()]) {
      from.on('end', () => connection.isSilent || to.end()).on('error', () => connection.isSilent || to.destroy());
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atTheEnd(() => {
    server.close();
    for (const { sockets } of connections) for (const socket of sockets) socket.destroy();
  });

  const silence = (which = () => true) => {
    for (const connection of connections) connection.isSilent ||= which(connection);
  };
  return {
    storage: { url: Object.assign(new URL(storage.url), { port: server.address().port }) },
    silence,
    cut: () => ((isCut = true), silence()),
    heal: () => (isCut = false),
    /** Acts once, when the hub has sent this text. The server still gets it. */
    when: (text, act) => new Promise((resolve) => (trigger = { text, act: () => resolve(act()) })),
  };
}
