import { readFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { parse } from 'yaml';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';

export interface Cluster {
  server: string;
  'certificate-authority'?: string;
  'certificate-authority-data'?: string;
  'insecure-skip-tls-verify'?: boolean;
  'tls-server-name'?: string;
  'proxy-url'?: string;
}

export interface User {
  token?: string;
  tokenFile?: string;
  username?: string;
  password?: string;
  'client-certificate'?: string;
  'client-certificate-data'?: string;
  'client-key'?: string;
  'client-key-data'?: string;
  as?: string;
  'as-uid'?: string;
  'as-groups'?: string[];
  'as-user-extra'?: Record<string, string[]>;
  exec?: {
    apiVersion?: string;
    command: string;
    env?: { name: string; value: string }[] | null;
    provideClusterInfo?: boolean;
  };
  'auth-provider'?: object;
}

/** One context of a kubeconfig, with absolute paths. */
export interface Target {
  cluster: Cluster;
  user: User;
  namespace?: string;
}

interface Kubeconfig {
  'current-context'?: string;
  contexts?: { name: string; context?: { cluster?: string; user?: string; namespace?: string } }[] | null;
  clusters?: { name: string; cluster?: Cluster }[] | null;
  users?: { name: string; user?: User }[] | null;
}

/** Merges as kubectl does: the first file that defines a name wins. */
export async function readTarget(files: string[], chosenContext?: string): Promise<Target> {
  const configs = await Promise.all(files.map(readKubeconfig));
  const fail = (fault: string): SetupError => new SetupError(`The kubeconfig ${files.join(', ')} ${fault}`);

  const name = chosenContext ?? configs.map((config) => config['current-context']).find(Boolean);
  if (!name) throw fail('has no current context. Choose one with: kubectl config use-context NAME');
  const context = configs.flatMap((config) => config.contexts ?? []).find((entry) => entry.name === name)?.context;
  if (!context) throw fail(`has no context "${name}". List them with: kubectl config get-contexts`);

  const cluster = configs
    .flatMap((config) => config.clusters ?? [])
    .find((entry) => entry.name === context.cluster)?.cluster;
  if (!cluster || !/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server))
    throw fail(`has no server URL for the context "${name}". Set one with: kubectl config set-cluster`);
  if (cluster['proxy-url'] && !cluster.server.startsWith('https:'))
    throw fail(`has a proxy-url for the context "${name}", which needs an https server.`);
  const user = configs.flatMap((config) => config.users ?? []).find((entry) => entry.name === context.user);
  if (context.user && !user) throw fail(`has no user "${context.user}". Add one with: kubectl config set-credentials`);

  return { cluster, user: user?.user ?? {}, namespace: context.namespace };
}

/** The server of the current context. Undefined if the text is no kubeconfig. */
export function serverIn(text: string): string | undefined {
  try {
    const { clusters, contexts, 'current-context': current } = parse(text, { logLevel: 'error' }) as Kubeconfig;
    const chosen = contexts?.find(({ name }) => name === current)?.context?.cluster;
    return (clusters?.find(({ name }) => name === chosen) ?? clusters?.[0])?.cluster?.server;
  } catch {
    return undefined;
  }
}

async function readKubeconfig(file: string): Promise<Kubeconfig> {
  try {
    // A pretty error quotes the faulty line, which may hold a token.
    const config = (parse(await readFile(file, 'utf8'), { prettyErrors: false }) ?? {}) as Kubeconfig;
    resolvePaths(config, dirname(file));
    return config;
  } catch (error) {
    throw new SetupError(`Cannot read the kubeconfig ${file}: ${messageOf(error)}. Name another with --kubeconfig.`);
  }
}

function resolvePaths({ clusters, users }: Kubeconfig, folder: string): void {
  for (const { cluster } of clusters ?? []) {
    if (cluster?.['certificate-authority'])
      cluster['certificate-authority'] = resolve(folder, cluster['certificate-authority']);
  }
  for (const { user } of users ?? []) {
    for (const field of ['tokenFile', 'client-certificate', 'client-key'] as const) {
      if (user?.[field]) user[field] = resolve(folder, user[field]);
    }
    // A bare command is looked up in PATH.
    if (user?.exec?.command.includes(sep)) user.exec.command = resolve(folder, user.exec.command);
  }
}
