// Which of a cluster's Services are stores that answer PromQL, by the labels that their charts and operators set.
import { compareText } from '../../domain/collections.ts';
import type { KubeObject } from '../../domain/kubernetes/objects.ts';

interface Port {
  name?: string;
  port: number;
  appProtocol?: string;
}

export interface Service extends KubeObject {
  spec?: { type?: string; ports?: Port[] };
}

/** Where the API server's service proxy finds a store. */
export interface StoreAddress {
  namespace: string;
  name: string;
  port: string;
  https?: boolean;
  /** What comes before `/api/v1/query`. */
  prefix: string;
}

export interface StoreService extends StoreAddress {
  product: string;
}

/** Those that keep the most history come first. The first pattern that fits a Service's words decides. */
const PRODUCTS = [
  { product: 'Thanos', words: /thanos.*[ -]quer(?:y|ier)\b/, ports: [10902, 9090], prefix: '' },
  { product: 'Mimir', words: /mimir.*[ -]query-frontend\b/, ports: [8080], prefix: '/prometheus' },
  { product: 'Mimir', words: /mimir.*[ -](?:gateway|nginx)\b/, ports: [80, 8080], prefix: '/prometheus' },
  { product: 'VictoriaMetrics', words: /vmselect/, ports: [8481], prefix: '/select/0/prometheus' },
  { product: 'VictoriaMetrics', words: /vmsingle|victoria-?metrics-single/, ports: [8428, 8429], prefix: '' },
  { product: 'Prometheus', words: /prometheus/, ports: [9090, 80], prefix: '' },
];

/** What the same charts install beside a store. */
const NO_STORE =
  /alertmanager|exporter|pushgateway|kube-state-metrics|grafana|adapter|admission|webhook|operator$|agent$|-(?:kubelet|coredns|kube-(?:dns|proxy|etcd|scheduler|controller-manager))$|thanos-(?:discovery|sidecar|ruler)|scheduler$|grpc$/;
const WORD_LABELS = ['app.kubernetes.io/name', 'app', 'app.kubernetes.io/component', 'component'];
const HTTP_PORTS = ['web', 'http-web', 'http', 'http-metrics', 'https'];

/** The likeliest first. */
export function storesAmong(services: readonly Service[]): StoreService[] {
  const found = services.flatMap(({ metadata: { namespace = '', name, labels = {} }, spec = {} }) => {
    const own = WORD_LABELS.flatMap((label) => labels[label] ?? []);
    // A name begins with that of its release, which may be anything. So labels decide, where there are some.
    const words = own.length > 0 ? own : [name];
    const rank = [words, [...words, name]]
      .map((some) => PRODUCTS.findIndex((one) => one.words.test(some.join(' '))))
      .find((index) => index >= 0);
    const { product, ports: usual = [], prefix = '' } = PRODUCTS[rank ?? -1] ?? {};
    if (!product || spec.type === 'ExternalName' || words.some((word) => NO_STORE.test(word))) return [];
    const chosen = httpPortOf(spec, usual);
    if (!chosen) return [];
    const https = chosen.name === 'https' || chosen.appProtocol === 'https';
    return { rank: rank ?? 0, store: { product, namespace, name, port: `${chosen.port}`, https, prefix } };
  });
  return found
    .sort((a, b) => a.rank - b.rank || compareText(formatAddress(a.store), formatAddress(b.store)))
    .map(({ store }) => store);
}

function httpPortOf({ ports = [] }: NonNullable<Service['spec']>, usual: readonly number[]): Port | undefined {
  return ports.find(({ port }) => usual.includes(port)) ?? ports.find(({ name = '' }) => HTTP_PORTS.includes(name));
}

const ADDRESS = /^([a-z0-9-]+)\/(https:)?([a-z0-9-]+):([a-z0-9-]+)((?:\/[\w:~-][\w.:~-]*)*)\/?$/;

/** `namespace/name:port`, perhaps with `https:` before the name and a path behind the port. */
export function parseAddress(text: string): StoreAddress | undefined {
  const [, namespace, https, name, port, prefix = ''] = ADDRESS.exec(text) ?? [];
  return namespace && name && port ? { namespace, name, port, https: Boolean(https), prefix } : undefined;
}

export function formatAddress(address: StoreAddress): string {
  return `${address.namespace}/${proxyName(address)}${address.prefix}`;
}

export function proxyPathOf(address: StoreAddress): string {
  return `/api/v1/namespaces/${address.namespace}/services/${proxyName(address)}/proxy${address.prefix}`;
}

function proxyName({ https, name, port }: StoreAddress): string {
  return `${https ? 'https:' : ''}${name}:${port}`;
}
