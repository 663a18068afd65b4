import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import https from 'node:https';
import { pipeline } from 'node:stream/promises';
import { writeKubeconfig } from '../../support/cluster-programs.ts';
import { startClusterProxy } from '../../support/cluster-proxy.ts';

/**
 * The agent's kubeconfig, with a way to the kubelet's metrics. This kubelet listens on 127.0.0.1 only, where the API
 * server does not look for it, so a proxy makes that one hop, once the API server has said that the agent may.
 */
export async function kubeconfigWithMetrics({ cluster, node, kubeconfig }) {
  const canI = ['auth', 'can-i', 'get', `nodes/${node.name}`, '--subresource=proxy', `--kubeconfig=${kubeconfig}`];
  await cluster.kubectl(canI);

  const proxy = await startClusterProxy(cluster);
  proxy.fault = async ({ url, response }) => {
    if (url.pathname !== `/api/v1/nodes/${node.name}/proxy/metrics/cadvisor`) return false;
    const [reply] = await once(https.get(`${node.url}/metrics/cadvisor`, { rejectUnauthorized: false }), 'response');
    await pipeline(reply, response.writeHead(reply.statusCode, reply.headers));
    return true;
  };
  const [{ user }] = JSON.parse(readFileSync(kubeconfig, 'utf8')).users;
  return writeKubeconfig({ cluster: proxy.endpoint, user, namespace: 'allot' });
}
