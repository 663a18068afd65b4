// Which calls go through a proxy. undici's own reading of the variables knows neither CIDR ranges nor loopback.
import { isIP } from 'node:net';
import { isLoopback, matches, withoutBrackets } from './hosts.ts';

const SCHEMES = ['http:', 'https:', 'socks5:'];
/** Only the cluster's own DNS knows these. */
const IN_CLUSTER = ['*.svc', '*.cluster.local'];

export interface ProxyServer {
  /** It may hold a password. */
  url: URL;
  /** What chose it, such as `HTTPS_PROXY`. */
  setting: string;
}

/** The variables mean what they mean to kubectl. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv = process.env): ProxyServer | undefined {
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const setting = [name, name.toLowerCase()].find((variable) => env[variable]?.trim());
  if (!setting) return undefined;

  const host = withoutBrackets(url.hostname).replace(/\.$/, '');
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const exceptions = (env.NO_PROXY || env.no_proxy || '').toLowerCase().split(/[\s,]+/);
  if (isLocal(host, env) || exceptions.some((entry) => covers(entry, host, port))) return undefined;
  return parseProxy(env[setting] ?? '', setting);
}

export function parseProxy(text: string, setting: string): ProxyServer {
  const address = text.includes('://') ? text.trim() : `http://${text.trim()}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // An unescaped password can end the host early, and would then be shown as one.
  if (url && SCHEMES.includes(url.protocol) && !(url.pathname + url.search + url.hash).includes('@'))
    return { url, setting };
  throw new Error(
    `${setting} must be an http, https or socks5 URL such as http://proxy.example.com:3128, with any password percent-encoded`,
  );
}

/** Follows the cause of a failure, since the variable may have been set for another program. */
export function through(proxy: ProxyServer | undefined): string {
  return proxy ? `, through the proxy ${proxy.url.host} that ${proxy.setting} names` : '';
}

/** To a proxy, these names and addresses would mean another host or none. */
function isLocal(host: string, env: NodeJS.ProcessEnv): boolean {
  const isShortName = !isIP(host) && !host.includes('.');
  const inCluster = [...IN_CLUSTER, env.KUBERNETES_SERVICE_HOST ?? ''];
  return isLoopback(host) || isShortName || inCluster.some((pattern) => matches(pattern, host));
}

/** An entry of NO_PROXY is `*`, a domain with all below it, an address or a CIDR range. It may name a port. */
function covers(entry: string, host: string, port: string): boolean {
  const [, name = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const pattern = withoutBrackets(name).replace(/^\*?\.|\.$/g, '');
  return onlyPort === port && (pattern === '*' || matches(pattern, host) || matches(`*.${pattern}`, host));
}
