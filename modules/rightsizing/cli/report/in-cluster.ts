// The part of the input that comes through a kubeconfig.
import { connect, type Connection as Cluster } from '../../../../platform/adapters/kubernetes/connect.ts';
import { hasStatus, KubeError } from '../../../../platform/adapters/kubernetes/errors.ts';
import { collectionPath } from '../../../../platform/adapters/kubernetes/paths.ts';
import { PODS } from '../../../../platform/adapters/kubernetes/resources.ts';
import type { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import { SetupError, SourceError } from '../../../../platform/domain/problem.ts';
import type { UsageSource } from '../../domain/sizing/usage-source.ts';
import { findStore } from './find-store.ts';
import type { InputFlags } from './flags.ts';
import { withLiveSpecs } from './live-specs.ts';
import { say } from './progress.ts';

export interface InCluster {
  store: PrometheusClient;
  namespaces: readonly string[];
  withLiveSpecs: (source: UsageSource) => UsageSource;
}

/** Without a `given` store, it finds one. */
export async function openCluster(flags: InputFlags, until: number, given?: PrometheusClient): Promise<InCluster> {
  try {
    const cluster = await connect(flags);
    const namespaces = flags.namespace ?? (await defaultNamespaces(cluster));
    let store = given;
    if (!store) {
      const { client, choice } = await findStore(cluster, flags, { until: Math.floor(until), namespaces });
      say(choice);
      store = client;
    }
    return { store, namespaces, withLiveSpecs: (source) => withLiveSpecs(source, cluster.client, namespaces) };
  } catch (error) {
    if (!(error instanceof KubeError || error instanceof SetupError)) throw error;
    const otherwise = given ? '' : '\nWithout a cluster, give either --prometheus-url <url> or --usage <file>.';
    const cause = error instanceof KubeError ? `Could not read the cluster: ${error.message}` : error.message;
    throw new SourceError(cause + otherwise);
  }
}

/** All of them, for someone who may see the pods of all. */
async function defaultNamespaces({ client, namespace }: Cluster): Promise<string[]> {
  try {
    await client.request('GET', `${collectionPath(PODS)}?limit=1`);
    return [];
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    say(`You may not list the pods of the whole cluster, so only ${namespace} is sized. --namespace chooses others.`);
    return [namespace];
  }
}
