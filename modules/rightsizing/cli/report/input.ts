import { Destinations } from '../../../../platform/adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import type { ConnectionOptions } from '../../../../platform/adapters/prometheus/connection.ts';
import { findClusterLabelValues } from '../../../../platform/adapters/prometheus/discovery.ts';
import { UsageError } from '../../../../platform/cli/arguments.ts';
import { connectionOf } from '../../../../platform/cli/store-options.ts';
import { matchersOf, type ClusterSelector, type Matcher } from '../../../../platform/domain/matchers.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { alignUp } from '../../../../platform/domain/time.ts';
import { clusterNameFor } from '../../../fleet/domain/binding.ts';
import { PrometheusSource } from '../../adapters/prometheus/source.ts';
import { STEP } from '../../domain/sizing/profiles.ts';
import type { UsageSource } from '../../domain/sizing/usage-source.ts';
import type { InputFlags } from './flags.ts';

export interface Input {
  source: UsageSource;
  cluster: string;
  until: number;
  /** Empty for all. */
  namespaces: readonly string[];
  warnings: string[];
}

/** What answers `--prices`. It is loaded only then. */
export type LoadPricing = () => Promise<{
  withNodePrices(
    source: UsageSource,
    place: { client: PrometheusClient; matchers: readonly Matcher[]; now: number },
    flags: InputFlags,
  ): Promise<UsageSource>;
}>;

export async function openInput(
  flags: InputFlags,
  now: number,
  { requestsAreOptional = false, loadPricing }: { requestsAreOptional?: boolean; loadPricing?: LoadPricing },
): Promise<Input> {
  const { usage, requests } = flags;
  const connection = connectionOf(flags);
  if (usage === undefined) return openMetrics(flags, flags.until ?? now, connection, loadPricing);
  if (connection) throw new UsageError('Give either --prometheus-url <url> or --usage <file>.');
  if (namesCluster(flags))
    throw new UsageError('--usage reads no cluster. Leave out --kubeconfig, --context and --prometheus-service.');
  if (flags.matcher) throw new UsageError('--matcher goes with --prometheus-url. A usage file has no labels.');
  if (flags.prices !== undefined) {
    throw new UsageError(
      '--prices goes with --prometheus-url. A usage file has no nodes: give --cpu-price and --memory-price.',
    );
  }

  const { openUsageFile } = await import('../../adapters/usage-file/source.ts');
  const { source, lastSample } = await openUsageFile({ usage, requests, requestsAreOptional });
  return {
    source,
    cluster: clusterNameFor(flags.cluster ?? ''),
    until: flags.until ?? alignUp(lastSample, STEP),
    namespaces: flags.namespace ?? [],
    warnings: [],
  };
}

async function openMetrics(
  flags: InputFlags,
  until: number,
  connection?: ConnectionOptions,
  loadPricing?: LoadPricing,
): Promise<Input> {
  refuseMisfits(flags);
  const given = connection && new PrometheusClient(connection, new Destinations(flags.outboundAllow));
  if (given && !namesCluster(flags))
    return { ...(await openStore(given, flags, until, loadPricing)), namespaces: flags.namespace ?? [] };
  const { store, namespaces, withLiveSpecs } = await (await import('./in-cluster.ts')).openCluster(flags, until, given);
  const input = await openStore(store, flags, until, loadPricing);
  return { ...input, source: withLiveSpecs(input.source), namespaces };
}

function namesCluster({ kubeconfig, context, prometheusService }: InputFlags): boolean {
  return (kubeconfig ?? context ?? prometheusService) !== undefined;
}

function refuseMisfits(flags: InputFlags): void {
  if (flags.requests !== undefined)
    throw new UsageError('--requests goes with --usage. A store knows the requests itself.');
  if (flags.prometheusUrl !== undefined) {
    if (flags.prometheusService !== undefined)
      throw new UsageError('Give either --prometheus-url or --prometheus-service.');
    return;
  }
  const { prometheusBearerToken, prometheusBearerTokenFile, prometheusBasicAuth, prometheusAuth, prometheusCert } =
    flags;
  if (prometheusBearerToken ?? prometheusBearerTokenFile ?? prometheusBasicAuth ?? prometheusAuth ?? prometheusCert) {
    throw new UsageError("A store's credentials go with --prometheus-url. The API server's proxy passes none on.");
  }
}

/** Series of different clusters must never be read as one: the same names occur in each. */
async function openStore(
  client: PrometheusClient,
  flags: InputFlags,
  until: number,
  loadPricing?: LoadPricing,
): Promise<Omit<Input, 'namespaces'>> {
  const { clusterLabel, matcher: extraMatchers } = flags;
  const values = await findClusterLabelValues(client, {
    clusterLabel,
    matchers: matchersOf({ clusterLabel: '', extraMatchers }),
    until,
  });
  const clusters = values.filter(Boolean);
  const cluster = flags.cluster ?? clusters[0];
  if (flags.cluster === undefined && clusters.length > 1) {
    throw new UsageError(
      `${client.displayUrl} holds several clusters: ${listSome(clusters, 50)}. Choose one with --cluster.`,
    );
  }
  if (cluster && clusters.length > 0 && !clusters.includes(cluster)) {
    throw new SourceError(
      `${client.displayUrl} has no recent series with ${clusterLabel}="${cluster}". It has: ${listSome(clusters, 50)}.`,
    );
  }

  const warnings: string[] = [];
  if (values.includes('') && clusters.length === 0 && cluster) {
    warnings.push(
      `No series has the label ${clusterLabel}, so all are taken as ${cluster}. If another label tells clusters apart, give it with --cluster-label.`,
    );
  } else if (values.includes('') && flags.cluster === undefined && cluster) {
    warnings.push(`Series without the label ${clusterLabel} are left out. To read only those, give --cluster "".`);
  }
  const selector = { clusterLabel: clusters.length > 0 ? clusterLabel : '', clusterLabelValue: cluster, extraMatchers };
  return {
    source: await sourceOf({ client, selector, until }, flags, loadPricing),
    cluster: clusterNameFor(cluster ?? ''),
    until,
    warnings,
  };
}

async function sourceOf(
  { client, selector, until }: { client: PrometheusClient; selector: ClusterSelector; until: number },
  flags: InputFlags,
  loadPricing?: LoadPricing,
): Promise<UsageSource> {
  const source = new PrometheusSource(client, selector);
  if (flags.prices === undefined || !loadPricing) return source;
  const place = { client, matchers: matchersOf(selector), now: Math.floor(until) };
  return (await loadPricing()).withNodePrices(source, place, flags);
}
