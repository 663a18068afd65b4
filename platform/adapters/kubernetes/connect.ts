import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';
import { KubeClient } from './client.ts';
import { Credentials } from './credentials.ts';
import { readTarget, type Target } from './kubeconfig.ts';
import { Transport } from './transport.ts';

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

export interface ConnectOptions {
  kubeconfig?: string;
  context?: string;
}

export interface Connection {
  client: KubeClient;
  namespace: string;
}

/** Where the process runs. */
export interface Surroundings {
  env: NodeJS.ProcessEnv;
  home: string;
  serviceAccountFolder: string;
}

/**
 * Looks, as kubectl does, at the given kubeconfig, `KUBECONFIG`, `~/.kube/config` and the pod's service account. It
 * sends no request, so an agent can start while its API server is down.
 */
export async function connect(
  options: ConnectOptions = {},
  surroundings: Surroundings = { env: process.env, home: homedir(), serviceAccountFolder: SERVICE_ACCOUNT },
): Promise<Connection> {
  const target = await findTarget(options, surroundings);
  const credentials = new Credentials(target);
  await credentials.current().catch((error: unknown) => {
    throw new SetupError(
      `Cannot get credentials for ${target.cluster.server}: ${messageOf(error).trim()}. ` +
        'Check that kubectl works with the same kubeconfig, or in a pod that its service account token is mounted.',
    );
  });

  const podNamespace = await readFile(join(surroundings.serviceAccountFolder, 'namespace'), 'utf8').catch(() => '');
  return {
    client: new KubeClient(new Transport(target.cluster.server, credentials)),
    namespace: [podNamespace.trim(), target.namespace].find(Boolean) ?? 'default',
  };
}

async function findTarget({ kubeconfig, context }: ConnectOptions, surroundings: Surroundings): Promise<Target> {
  if (kubeconfig) return readTarget([kubeconfig], context);

  const { env, home, serviceAccountFolder } = surroundings;
  const candidates = env.KUBECONFIG ? env.KUBECONFIG.split(delimiter) : [join(home, '.kube', 'config')];
  const files = candidates.filter((file) => existsSync(file));
  if (files.length > 0) return readTarget(files, context);

  // Someone who names a kubeconfig or a context does not mean the cluster that the pod happens to be in.
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = '443' } = env;
  if (!host || env.KUBECONFIG || context)
    throw new SetupError(`Found no kubeconfig at ${candidates.join(', ')}. Name one with --kubeconfig or KUBECONFIG.`);
  return {
    cluster: {
      server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
      'certificate-authority': join(serviceAccountFolder, 'ca.crt'),
    },
    user: { tokenFile: join(serviceAccountFolder, 'token') },
  };
}
