import https from 'node:https';
import { pipeline } from 'node:stream/promises';
import { connect } from '../../platform/adapters/kubernetes/connect.ts';
import { atTheEnd } from './cleanup.ts';
import { writeKubeconfig } from './cluster-programs.ts';
import { startProxy } from './proxy.ts';

/**
 * Stands between `proxy.client` and a real API server. `proxy.fault(exchange)` may answer by itself and return true.
 * `proxy.watches` holds the open watches, each with `reset()`, `hold()` and `resume()`.
 */
export async function startClusterProxy(cluster) {
  const { cert, key } = cluster.certificate;
  const agent = new https.Agent({ ca: cert, keepAlive: true });
  const watches = new Set();

  const passOn = ({ request, response, isWatch }) =>
    new Promise((resolve, reject) => {
      const { method, headers } = request;
      const upstream = https.request(cluster.endpoint.server + request.url, { method, headers, agent }, (reply) => {
        response.writeHead(reply.statusCode, reply.headers).flushHeaders();
        const watch = {
          url: request.url,
          reset: () => response.destroy(),
          hold: () => reply.unpipe(response),
          resume: () => reply.pipe(response),
        };
        if (isWatch) watches.add(watch);
        reply.on('error', reject).pipe(response);
        response.on('close', () => watches.delete(watch));
      });
      response.on('close', () => {
        if (!response.writableFinished) upstream.destroy();
        resolve(true);
      });
      upstream.on('error', reject);
      pipeline(request, upstream).catch(reject);
    });

  const proxy = await startProxy(cluster.endpoint.server, {
    tls: { cert, key },
    async intercept(exchange) {
      exchange.isWatch = exchange.url.searchParams.has('watch');
      return (await proxy.fault?.(exchange)) || passOn(exchange);
    },
  });
  const endpoint = { ...cluster.endpoint, server: proxy.url };
  const kubeconfig = writeKubeconfig({ cluster: endpoint, user: { token: cluster.token } });
  const { client } = await connect({ kubeconfig });
  atTheEnd(() => client.close());
  const writes = () => proxy.requests.filter(({ method }) => method !== 'GET');
  return Object.assign(proxy, { client, endpoint, kubeconfig, watches, writes });
}
