import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';
import { parseProxy, proxyFor, type ProxyServer } from '../outbound/proxy.ts';
import { KubeClient } from './client.ts';
import { Credentials } from './credentials.ts';
import { newKubeConfig, readTarget, type Target } from './kubeconfig.ts';
import { Transport } from './transport.ts';

export interface ConnectOptions {
  kubeconfig?: string;
  context?: string;
}

export interface Connection {
  client: KubeClient;
  namespace: string;
}

/**
 * Looks, as kubectl does, at the given kubeconfig, `KUBECONFIG`, `~/.kube/config` and the pod's service account, which
 * is mounted below `root`. It sends no request, so an agent can start while its API server is down.
 */
export async function connect(options: ConnectOptions = {}, root = ''): Promise<Connection> {
  const pod = await podTarget(root);
  const target = await findTarget(options, pod);
  const credentials = new Credentials(target);
  await credentials.current().catch((error: unknown) => {
    throw new SetupError(
      `Cannot get credentials for ${target.cluster.server}: ${messageOf(error).trim()}. ` +
        'Check that kubectl works with the same kubeconfig, or in a pod that its service account token is mounted.',
    );
  });
  return {
    client: new KubeClient(new Transport(target.cluster.server, credentials, proxyOf(target))),
    namespace: [pod.namespace?.trim(), target.namespace].find(Boolean) ?? 'default',
  };
}

/** The library's own search ends at localhost:8080, and fails on a file of `KUBECONFIG` that does not exist. */
async function findTarget({ kubeconfig, context }: ConnectOptions, pod: Target): Promise<Target> {
  if (kubeconfig) return readTarget([kubeconfig], context);

  const { KUBECONFIG, KUBERNETES_SERVICE_HOST } = process.env;
  const candidates = KUBECONFIG ? KUBECONFIG.split(delimiter) : [join(homedir(), '.kube', 'config')];
  const files = candidates.filter((file) => existsSync(file));
  if (files.length > 0) return readTarget(files, context);

  // Someone who names a kubeconfig or a context does not mean the cluster that the pod happens to be in.
  if (KUBERNETES_SERVICE_HOST && !KUBECONFIG && !context) return pod;
  throw new SetupError(`Found no kubeconfig at ${candidates.join(', ')}. Name one with --kubeconfig or KUBECONFIG.`);
}

async function podTarget(root: string): Promise<Target> {
  const config = await newKubeConfig();
  config.loadFromCluster(root);
  const [[cluster], [user], [context]] = [config.clusters, config.users, config.contexts];
  return { cluster, user, namespace: context?.namespace } as Target;
}

function proxyOf({ cluster: { server, proxyUrl } }: Target): ProxyServer | undefined {
  try {
    return proxyUrl ? parseProxy(proxyUrl, "the kubeconfig's proxy-url") : proxyFor(new URL(server));
  } catch (error) {
    throw new SetupError(`Cannot reach ${server}: ${messageOf(error)}.`);
  }
}
