// The library's KubeConfig reads the files. What is here closes the gaps between it and kubectl.
import { readFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { Cluster, KubeConfig, User } from '@kubernetes/client-node';
import { parse } from 'yaml';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';
import type { RequestHeaders } from '../outbound/client.ts';

/** One context of a kubeconfig, with absolute paths. */
export interface Target {
  cluster: Cluster;
  user: KubeUser;
  namespace?: string;
}

export interface KubeUser extends User {
  impersonation?: RequestHeaders;
}

/** The fields of a user that the library drops. */
interface UserFields {
  tokenFile?: string;
  as?: string;
  'as-uid'?: string;
  'as-groups'?: string[];
  'as-user-extra'?: Record<string, string[]>;
}

interface KubeconfigFile {
  'current-context'?: string;
  contexts?: { name: string; context?: { cluster?: string } }[] | null;
  clusters?: { name: string; cluster?: { server?: string } }[] | null;
  users?: { name: string; user?: UserFields | null }[] | null;
}

export async function newKubeConfig(): Promise<KubeConfig> {
  const { KubeConfig } = await import('./client-node.bundle.ts');
  return new KubeConfig();
}

/** Merges as kubectl does: the first file that defines a name wins. The library's own merge would refuse it. */
export async function readTarget(files: string[], chosenContext?: string): Promise<Target> {
  const configs = await Promise.all(files.map(readKubeconfig));
  const first = <T>(find: (config: KubeConfig) => T): T | undefined => configs.map(find).find(Boolean);
  const fail = (fault: string): SetupError => new SetupError(`The kubeconfig ${files.join(', ')} ${fault}`);

  const name = chosenContext ?? first((config) => config.getCurrentContext());
  if (!name) throw fail('has no current context. Choose one with: kubectl config use-context NAME');
  const context = first((config) => config.getContextObject(name));
  if (!context) throw fail(`has no context "${name}". List them with: kubectl config get-contexts`);

  const cluster = first((config) => config.getCluster(context.cluster));
  if (!cluster || !/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server))
    throw fail(`has no server URL for the context "${name}". Set one with: kubectl config set-cluster`);
  if (cluster.proxyUrl && !cluster.server.startsWith('https:'))
    throw fail(`has a proxy-url for the context "${name}", which needs an https server.`);
  const user = context.user ? first((config) => config.getUser(context.user)) : { name: 'anonymous' };
  if (!user) throw fail(`has no user "${context.user}". Add one with: kubectl config set-credentials`);

  return { cluster, user, namespace: context.namespace };
}

/** The server of the current context. Undefined if the text is no kubeconfig. */
export function serverIn(text: string): string | undefined {
  try {
    const { clusters, contexts, 'current-context': current } = parse(text, { logLevel: 'error' }) as KubeconfigFile;
    const chosen = contexts?.find(({ name }) => name === current)?.context?.cluster;
    return (clusters?.find(({ name }) => name === chosen) ?? clusters?.[0])?.cluster?.server;
  } catch {
    return undefined;
  }
}

async function readKubeconfig(file: string): Promise<KubeConfig> {
  const [config, folder] = [await newKubeConfig(), resolve(dirname(file))];
  try {
    // The library's parser, like a pretty error, quotes the faulty line, which may hold a token.
    const content = (parse(await readFile(file, 'utf8'), { prettyErrors: false }) ?? {}) as KubeconfigFile;
    config.loadFromString(JSON.stringify(content), { onInvalidEntry: 'filter' });
    config.makePathsAbsolute(folder);
    const fieldsOf = ({ name }: User): UserFields => content.users?.find((entry) => entry.name === name)?.user ?? {};
    config.users = config.users.map((user) => completeUser(user, fieldsOf(user), folder));
    return config;
  } catch (error) {
    throw new SetupError(`Cannot read the kubeconfig ${file}: ${messageOf(error)}. Name another with --kubeconfig.`);
  }
}

function completeUser(user: User, fields: UserFields, folder: string): KubeUser {
  const exec = user.exec as { command?: string } | undefined;
  const tokenFile = fields.tokenFile && resolve(folder, fields.tokenFile);
  return {
    ...user,
    // A bare command is looked up in PATH.
    ...(exec?.command?.includes(sep) && { exec: { ...exec, command: resolve(folder, exec.command) } }),
    ...(tokenFile && { token: undefined, authProvider: { name: 'tokenFile', config: { tokenFile } } }),
    impersonateUser: undefined,
    impersonation: impersonationOf(fields),
  };
}

function impersonationOf(fields: UserFields): RequestHeaders {
  const headers: RequestHeaders = {};
  if (fields.as) headers['Impersonate-User'] = fields.as;
  if (fields['as-uid']) headers['Impersonate-Uid'] = fields['as-uid'];
  if (fields['as-groups']) headers['Impersonate-Group'] = fields['as-groups'];
  for (const [key, values] of Object.entries(fields['as-user-extra'] ?? {}))
    headers[`Impersonate-Extra-${encodeURIComponent(key)}`] = values;
  return headers;
}
