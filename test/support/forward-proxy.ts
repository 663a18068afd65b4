import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';
import { atTheEnd } from './cleanup.ts';

/**
 * What HTTPS_PROXY names: it forwards plain HTTP and opens tunnels. To it every name means 127.0.0.1. With `login`
 * it wants that `user:password`, and while `isStalled` is set it answers nothing.
 */
export async function startForwardProxy({ login } = {}) {
  const proxy = { calls: [], isStalled: false };
  const sockets = new Set();
  const admits = (request, refuse) => {
    proxy.calls.push(`${request.method} ${request.url}`);
    if (proxy.isStalled) return false;
    if (!login || request.headers['proxy-authorization'] === `Basic ${btoa(login)}`) return true;
    refuse();
    return false;
  };

  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    if (!admits(request, () => response.writeHead(407).end('Who are you?'))) return;
    const { port, pathname, search } = new URL(request.url);
    const { method, headers } = request;
    const onward = forward({ host: '127.0.0.1', port, path: pathname + search, method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward).on('error', () => response.writeHead(503).end());
  });
  server.on('connection', (socket) => sockets.add(socket.on('error', () => socket.destroy())));
  server.on('connect', (request, socket) => {
    if (!admits(request, () => socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n'))) return;
    const port = Number(request.url.split(':').at(-1));
    const onward = connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket.pipe(onward).pipe(socket);
    onward.on('error', () => socket.destroy());
    socket.on('close', () => onward.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atTheEnd(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const host = `127.0.0.1:${server.address().port}`;
  return Object.assign(proxy, { host, url: `http://${host}` });
}
