// Finds the metrics store among a cluster's Services, and reaches it through the API server.
import type { Connection as Cluster } from '../../../../platform/adapters/kubernetes/connect.ts';
import { hasStatus } from '../../../../platform/adapters/kubernetes/errors.ts';
import { resource } from '../../../../platform/adapters/kubernetes/resources.ts';
import { Destinations } from '../../../../platform/adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import { isCurrent } from '../../../../platform/adapters/prometheus/diagnosis.ts';
import { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import {
  formatAddress,
  parseAddress,
  proxyPathOf,
  storesAmong,
  type Service,
  type StoreAddress,
} from '../../../../platform/adapters/prometheus/store-services.ts';
import { UsageError } from '../../../../platform/cli/arguments.ts';
import { queryOptionsOf } from '../../../../platform/cli/store-options.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import type { InputFlags } from './flags.ts';

const SERVICES = resource<Service>('v1', 'Service', 'services');
/** For someone who may not list the Services of the whole cluster. */
const USUAL_NAMESPACES = ['monitoring', 'observability', 'prometheus', 'thanos', 'mimir', 'victoria-metrics'];

const NAME_IT = 'Name a store with --prometheus-service <namespace/name:port> or --prometheus-url <url>.';
const INSTALL = [
  'If the cluster has none, install Prometheus with kube-state-metrics, and let it collect for a day or more:',
  '  helm install monitoring oci://ghcr.io/prometheus-community/charts/kube-prometheus-stack \\',
  '    --namespace monitoring --create-namespace --set prometheus.prometheusSpec.retention=15d',
];

export interface FoundStore {
  client: PrometheusClient;
  /** What was chosen, as a sentence. */
  choice: string;
}

export async function findStore(
  cluster: Cluster,
  flags: InputFlags,
  { until, namespaces }: { until: number; namespaces: readonly string[] },
): Promise<FoundStore> {
  const { server } = cluster.client;
  const found = (address: StoreAddress, product = 'the store'): FoundStore => ({
    client: clientOf(cluster, address, flags),
    choice: `Reading ${product} at ${formatAddress(address)}, through ${server}.`,
  });
  if (flags.prometheusService !== undefined) {
    const address = parseAddress(flags.prometheusService);
    if (address) return found(address);
    throw new UsageError('--prometheus-service must be like monitoring/prometheus:9090, with any path prefix behind.');
  }

  const { services, where } = await listServices(cluster, namespaces);
  const stores = storesAmong(services);
  if (stores.length === 0) {
    const none = `Found no Prometheus, Thanos, VictoriaMetrics or Mimir among the Services ${where} at ${server}.`;
    throw new SourceError([`${none} ${NAME_IT}`, ...INSTALL].join('\n'));
  }

  const selection = { cluster: [], namespaces: namespaces.length > 0 ? namespaces : undefined };
  const failures: string[] = [];
  let withoutPods: FoundStore | undefined;
  for (const store of stores) {
    const one = found(store, store.product);
    try {
      if (await Reader.use(one.client, { until }, (reader) => isCurrent(reader, selection))) {
        const others = stores.filter((other) => other !== store).map(formatAddress);
        const offer = others.length > 0 ? ` --prometheus-service chooses another: ${others.join(', ')}.` : '';
        return { ...one, choice: one.choice + offer };
      }
      withoutPods ??= one;
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      failures.push(error.message);
    }
  }
  // Reading it ends in a message that names the metrics which it lacks.
  if (withoutPods) return { ...withoutPods, choice: [...failures, withoutPods.choice].join('\n') };
  throw new SourceError([`No store in the cluster could be read. ${NAME_IT}`, ...failures].join('\n'));
}

async function listServices(
  { client, namespace: own }: Cluster,
  namespaces: readonly string[],
): Promise<{ services: Service[]; where: string }> {
  const list = (namespace?: string): Promise<Service[] | undefined> =>
    client.list(SERVICES, { namespace }).catch((error: unknown) => {
      if (hasStatus(error, 403)) return undefined;
      throw error;
    });
  const all = await list();
  if (all) return { services: all, where: 'of the cluster' };
  const tried = unique([own, ...namespaces, ...USUAL_NAMESPACES]);
  const lists = await Promise.all(tried.map(list));
  const allowed = tried.filter((_, index) => lists[index]);
  return {
    services: lists.flatMap((some) => some ?? []),
    where: `that you may list (${allowed.length > 0 ? `in ${allowed.join(', ')}` : 'none'})`,
  };
}

function clientOf({ client }: Cluster, address: StoreAddress, flags: InputFlags): PrometheusClient {
  const connection = {
    ...queryOptionsOf(flags),
    url: new URL(client.server + proxyPathOf(address)),
    gateway: () => client.access(),
    // Remote read is a POST, which takes the right to create on the proxy, and would move far more bytes through it.
    queryApiOnly: true,
    settingNames: {
      credentials: `that you may get services/proxy in ${address.namespace}. A store that wants credentials of its own needs --prometheus-url, and Mimir's tenant goes in --prometheus-header`,
    },
  };
  return new PrometheusClient(connection, new Destinations(flags.outboundAllow));
}
