import { readFile } from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node';
import type { Cluster, Target, User } from './kubeconfig.ts';
import { monotonicNow } from '../waiting.ts';

/** Seconds until files are read again. The kubelet replaces a pod's token minutes before it expires. */
const REFRESH_AFTER = 60;
/** An idle connection is dropped well before the API server or a load balancer would drop it under a request. */
const POOLING = { keepAlive: true, timeout: 30_000 };

export interface Access {
  headers: http.OutgoingHttpHeaders;
  /** Holds the TLS settings and the open connections. */
  agent: http.Agent;
}

/** What it takes to call one cluster, kept fresh as tokens and certificates rotate. */
export class Credentials {
  readonly #target: Target;
  #latest: { access: Promise<Access>; readAt: number } | undefined;
  #pool: { agent: http.Agent; certificates: string } | undefined;
  #library: KubeConfig | undefined;

  constructor(target: Target) {
    this.#target = target;
  }

  current(): Promise<Access> {
    if (!this.#latest || monotonicNow() - this.#latest.readAt > REFRESH_AFTER) {
      const access = this.#read();
      this.#latest = { access, readAt: monotonicNow() };
      access.catch(() => {
        this.discard(access);
      });
    }
    return this.#latest.access;
  }

  /** For a result of `current` that did not work. Many requests may say so; it is read again once. */
  discard(access: Promise<Access>): void {
    if (this.#latest?.access !== access) return;
    this.#latest = undefined;
    this.#library = undefined;
  }

  close(): void {
    this.#pool?.agent.destroy();
  }

  async #read(): Promise<Access> {
    const { cluster, user } = this.#target;
    const isSecure = cluster.server.startsWith('https:');
    // As with kubectl, no secret travels in the clear.
    const authorization = isSecure ? await authorizationOf(user) : {};
    const options: https.RequestOptions = {
      ...(await tlsOptions(cluster, user)),
      headers: { ...authorization, ...impersonationOf(user) },
    };
    if (isSecure && (user.exec ?? user['auth-provider'] ?? cluster['proxy-url'])) {
      this.#library ??= await loadLibrary(this.#target);
      await this.#library.applyToHTTPSOptions(options);
    }

    const { headers, agent: libraryAgent, ...tls } = options;
    const certificates = JSON.stringify([tls.ca, tls.cert]);
    if (this.#pool?.certificates !== certificates) {
      const Agent = isSecure ? https.Agent : http.Agent;
      const agent =
        cluster['proxy-url'] && libraryAgent
          ? Object.assign(libraryAgent as http.Agent, { keepAlive: true })
          : new Agent({ ...(tls as https.AgentOptions), ...POOLING });
      this.#pool = { agent, certificates };
    }
    return { headers: headers as http.OutgoingHttpHeaders, agent: this.#pool.agent };
  }
}

/** The library takes 70 MB, so it is loaded only for what needs it: credential plugins and proxies. */
async function loadLibrary({ cluster, user }: Target): Promise<KubeConfig> {
  const { KubeConfig } = await import('@kubernetes/client-node');
  const exec = user.exec && { ...user.exec, env: [...(user.exec.env ?? []), execInfo(user.exec, cluster)] };
  const library = new KubeConfig();
  library.loadFromString(
    JSON.stringify({
      clusters: [{ name: 'only', cluster }],
      users: [{ name: 'only', user: { exec, 'auth-provider': user['auth-provider'] } }],
      contexts: [{ name: 'only', context: { cluster: 'only', user: 'only' } }],
      'current-context': 'only',
    }),
  );
  return library;
}

/** Plugins learn from this variable which version to answer in. The library does not set it. */
function execInfo(exec: NonNullable<User['exec']>, cluster: Cluster): { name: string; value: string } {
  const spec = { interactive: false, cluster: exec.provideClusterInfo ? cluster : undefined };
  const value = JSON.stringify({ apiVersion: exec.apiVersion, kind: 'ExecCredential', spec });
  return { name: 'KUBERNETES_EXEC_INFO', value };
}

async function tlsOptions(cluster: Cluster, user: User): Promise<https.RequestOptions> {
  return {
    ca: await readPem(cluster['certificate-authority-data'], cluster['certificate-authority']),
    cert: await readPem(user['client-certificate-data'], user['client-certificate']),
    key: await readPem(user['client-key-data'], user['client-key']),
    servername: cluster['tls-server-name'],
    rejectUnauthorized: cluster['insecure-skip-tls-verify'] !== true,
  };
}

async function readPem(base64: string | undefined, file: string | undefined): Promise<string | undefined> {
  if (base64) return Buffer.from(base64, 'base64').toString();
  return file ? await readFile(file, 'utf8') : undefined;
}

async function authorizationOf({ token, tokenFile, username, password }: User): Promise<http.OutgoingHttpHeaders> {
  const bearer = tokenFile ? (await readFile(tokenFile, 'utf8')).trim() : token;
  if (bearer) return { Authorization: `Bearer ${bearer}` };
  if (username) return { Authorization: `Basic ${Buffer.from(`${username}:${password ?? ''}`).toString('base64')}` };
  return {};
}

function impersonationOf(user: User): http.OutgoingHttpHeaders {
  const headers: http.OutgoingHttpHeaders = {};
  if (user.as) headers['Impersonate-User'] = user.as;
  if (user['as-uid']) headers['Impersonate-Uid'] = user['as-uid'];
  if (user['as-groups']) headers['Impersonate-Group'] = user['as-groups'];
  for (const [key, values] of Object.entries(user['as-user-extra'] ?? {}))
    headers[`Impersonate-Extra-${encodeURIComponent(key)}`] = values;
  return headers;
}
