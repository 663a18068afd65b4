// Fills an empty hub, so that the first start shows results.
import { databaseTime } from '../../../../db/database.ts';
import { hasEverHadClusters, listClusters } from '../../../../db/fleet/clusters.ts';
import { diagnose } from '../../../../platform/adapters/prometheus/diagnosis.ts';
import { findClusterLabelValues } from '../../../../platform/adapters/prometheus/discovery.ts';
import { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import { EVERYTHING, SYSTEM } from '../../../../platform/domain/caller.ts';
import { DEFAULT_CLUSTER_LABEL, matchersOf } from '../../../../platform/domain/matchers.ts';
import { SetupError, SourceError } from '../../../../platform/domain/problem.ts';
import { SAMPLE_REASON } from '../../../../platform/domain/sample.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { audited } from '../../../identity/hub/audited.ts';
import type { Change } from '../../../identity/hub/context.ts';
import { clusterNameFor, LOCAL_DATASOURCE, SAMPLE_DATASOURCE } from '../../domain/binding.ts';
import type { FleetHub } from '../context.ts';
import { register, type NewCluster } from './registration.ts';

/** Generated and real figures must never add up to one total. */
export async function keepSampleApart(hub: FleetHub): Promise<void> {
  const clusters = await listClusters(hub.db, EVERYTHING);
  const real = clusters.filter(({ sample }) => !sample).map(({ name }) => name);
  if (hub.sample && real.length > 0) {
    throw new SetupError(
      `--sample is refused: this database holds real clusters (${listSome(real)}). ` +
        'Leave out --data-dir and --database-url, and the sample gets a database of its own.',
    );
  }
  if (hub.datasources.localOptions && real.length < clusters.length) {
    throw new SetupError(
      'This database holds the sample fleet. Give real clusters another --data-dir or --database-url.',
    );
  }
}

export async function registerSampleFleet(hub: FleetHub): Promise<void> {
  const clusters = hub.extensions
    .one('sampleClusters')()
    .map(({ name, environment, region }) => ({
      name,
      environment,
      region,
      description: 'Generated sample data',
      metrics: { datasourceId: SAMPLE_DATASOURCE, clusterLabel: '' },
    }));
  await registerAll(hub, clusters, SAMPLE_REASON);
}

export async function discoverClusters(hub: FleetHub, signal: AbortSignal): Promise<void> {
  const { discovery, options, log } = hub;
  discovery.isUnderWay = true;
  discovery.error = undefined;
  try {
    await registerDiscovered(hub, options.clusterLabel ?? DEFAULT_CLUSTER_LABEL, signal);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    discovery.error = error.message;
    log.error({ error: error.message }, 'found no clusters to register');
  } finally {
    discovery.isUnderWay = false;
  }
}

/** Does nothing once any cluster was registered. Throws a SourceError while the store cannot be read or has no pods. */
async function registerDiscovered(hub: FleetHub, clusterLabel: string, signal: AbortSignal): Promise<void> {
  if (await hasEverHadClusters(hub.db)) return;
  const store = await hub.datasources.requireClient(LOCAL_DATASOURCE);
  const until = await databaseTime(hub.db);
  const values = await findClusterLabelValues(store, { clusterLabel, until, signal });
  if (values.length === 0) {
    const explain = (reader: Reader): Promise<string> =>
      diagnose(reader, { cluster: matchersOf({ clusterLabel: '' }) }, { url: store.displayUrl });
    throw new SourceError(await Reader.use(store, { until: Math.floor(until), signal }, explain));
  }

  const clusters: NewCluster[] = [];
  // Beside labelled clusters, series without the label are leftovers and not a cluster of their own.
  for (const value of values.length > 1 ? values.filter(Boolean) : values) {
    clusters.push({
      name: clusterNameFor(
        value,
        clusters.map(({ name }) => name),
      ),
      // Until someone says otherwise, the stricter rules apply.
      environment: 'prod',
      metrics: { datasourceId: LOCAL_DATASOURCE, clusterLabel: value && clusterLabel, clusterLabelValue: value },
    });
  }
  if (!(await hasEverHadClusters(hub.db))) await registerAll(hub, clusters, `Found in ${store.displayUrl}`);
}

/** Skips names that are taken, as by another replica. */
async function registerAll(hub: FleetHub, clusters: NewCluster[], reason: string): Promise<void> {
  await audited(hub.identity, { caller: SYSTEM, reason }, async (tx) => {
    const changes: Change[] = [];
    for (const cluster of clusters) {
      changes.push(...((await register(tx, hub, SYSTEM, { ...cluster, createAgentToken: false }))?.changes ?? []));
    }
    return { result: undefined, changes };
  });
  hub.wakeJobs();
}
