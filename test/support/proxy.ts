import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { atTheEnd } from './cleanup.ts';

/**
 * Stands in front of a real store. `intercept(exchange)` may answer by itself and return true; otherwise the request
 * is passed on. It can be replaced at any time.
 */
export async function startProxy(upstream, { prefix = '', tls, intercept } = {}) {
  const proxy = { requests: [], mostAtOnce: 0, intercept };
  let open = 0;
  const handle = async (request, response) => {
    const url = new URL(request.url, 'http://proxy');
    const exchange = {
      request,
      response,
      url,
      query: url.searchParams.get('query') ?? '',
      forward: async () => {
        const reply = await fetch(upstream + request.url.slice(prefix.length));
        return { status: reply.status, text: await reply.text() };
      },
      answer: (status, body, headers = {}) => {
        response
          .writeHead(status, headers)
          .end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
        return true;
      },
    };
    proxy.requests.push({ url, query: exchange.query, method: request.method, headers: request.headers });
    proxy.mostAtOnce = Math.max(proxy.mostAtOnce, ++open);
    try {
      if (await proxy.intercept?.(exchange)) return;
      const { status, text } = url.pathname.startsWith(prefix) ? await exchange.forward() : { status: 404, text: '' };
      exchange.answer(status, text);
    } catch {
      response.destroy();
    } finally {
      open--;
    }
  };

  const server = (tls ? https.createServer(tls, handle) : http.createServer(handle)).listen(0, '127.0.0.1');
  // Closing an idle connection could cross with a client's next request on it.
  server.keepAliveTimeout = 0;
  await once(server, 'listening');
  atTheEnd(() => server.close().closeAllConnections());
  return Object.assign(proxy, { url: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}${prefix}` });
}
