import type { RequestOptions } from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node';
import type { RequestHeaders, TlsOptions } from '../outbound/client.ts';
import { monotonicNow } from '../waiting.ts';
import { newKubeConfig, type KubeUser, type Target } from './kubeconfig.ts';

/** Seconds until the library is asked again. It would read files, and run some plugins, for every request. */
const REFRESH_AFTER = 60;

export interface Access {
  headers: RequestHeaders;
  tls?: TlsOptions;
}

interface ExecPlugin {
  apiVersion?: string;
  env?: { name: string; value: string }[] | null;
  provideClusterInfo?: boolean;
}

/** What it takes to call one cluster, kept fresh as tokens and certificates rotate. */
export class Credentials {
  readonly #target: Target;
  #latest: { access: Promise<Access>; readAt: number } | undefined;
  /** It keeps a plugin's token until that expires. */
  #config: KubeConfig | undefined;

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
    this.#config = undefined;
  }

  async #read(): Promise<Access> {
    const { cluster, user } = this.#target;
    // As with kubectl, no secret travels in the clear.
    if (!cluster.server.startsWith('https:')) return { headers: { ...user.impersonation } };

    const options: RequestOptions & { headers: { Authorization?: string } } = { headers: {} };
    await (this.#config ??= await configFor(this.#target)).applyToHTTPSOptions(options);
    const basic = user.username && `Basic ${Buffer.from(`${user.username}:${user.password ?? ''}`).toString('base64')}`;
    // The library leaves the line break at the end of a token's file.
    const authorization = options.headers.Authorization?.trim() ?? basic;
    return {
      headers: { ...user.impersonation, ...(authorization && { authorization }) },
      tls: {
        ca: options.ca?.toString(),
        cert: options.cert?.toString(),
        key: (options.key as Buffer | string | undefined)?.toString(),
        servername: cluster.tlsServerName,
        insecureSkipVerify: cluster.skipTLSVerify,
      },
    };
  }
}

async function configFor(target: Target): Promise<KubeConfig> {
  const config = await newKubeConfig();
  // The transport speaks to any proxy.
  config.loadFromClusterAndUser({ ...target.cluster, proxyUrl: undefined }, withExecInfo(target));
  return config;
}

/** Plugins learn from this variable which version to answer in. The library does not set it. */
function withExecInfo({ cluster, user }: Target): KubeUser {
  const exec = user.exec as ExecPlugin | undefined;
  if (!exec) return user;
  const info = {
    server: cluster.server,
    'certificate-authority': cluster.caFile,
    'certificate-authority-data': cluster.caData,
    'insecure-skip-tls-verify': cluster.skipTLSVerify,
    'tls-server-name': cluster.tlsServerName,
    'proxy-url': cluster.proxyUrl,
  };
  const spec = { interactive: false, cluster: exec.provideClusterInfo ? info : undefined };
  const value = JSON.stringify({ apiVersion: exec.apiVersion, kind: 'ExecCredential', spec });
  return { ...user, exec: { ...exec, env: [...(exec.env ?? []), { name: 'KUBERNETES_EXEC_INFO', value }] } };
}
