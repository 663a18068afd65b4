// Fills an empty hub, so that the first start shows results.
import { findClusterLabelValues } from '../../../../platform/adapters/prometheus/discovery.ts';
import { PrometheusSource } from '../../../rightsizing/adapters/prometheus/source.ts';
import { sampleFleet } from '../../../rightsizing/adapters/sample/fleet.ts';
import { hasEverHadClusters, listClusters } from '../../../../db/fleet/clusters.ts';
import { databaseTime } from '../../../../db/database.ts';
import { EVERYTHING, SYSTEM } from '../../../../platform/domain/caller.ts';
import { clusterNameFor, LOCAL_DATASOURCE, SAMPLE_DATASOURCE } from '../../domain/binding.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { SourceError } from '../../../rightsizing/domain/sizing/usage-source.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { audited, type Change } from '../../../identity/hub/audited.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';
import { SAMPLE_REASON } from '../../../../platform/domain/sample.ts';
import { register, type NewCluster } from './registration.ts';

/** Generated and real figures must never add up to one total. */
export async function keepSampleApart(hub: Hub): Promise<void> {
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

export async function registerSampleFleet(hub: Hub): Promise<void> {
  const clusters = sampleFleet().map(({ name, environment, region }) => ({
    name,
    environment,
    region,
    description: 'Generated sample data',
    metrics: { datasourceId: SAMPLE_DATASOURCE, clusterLabel: '' },
  }));
  await registerAll(hub, clusters, SAMPLE_REASON);
}

/** Does nothing once any cluster was registered. Throws a SourceError while the store cannot be read or has no pods. */
export async function discoverClusters(hub: Hub, clusterLabel: string, signal: AbortSignal): Promise<void> {
  if (await hasEverHadClusters(hub.db)) return;
  const store = await hub.datasources.requireClient(LOCAL_DATASOURCE);
  const until = await databaseTime(hub.db);
  const values = await findClusterLabelValues(store, { clusterLabel, until, signal });
  if (values.length === 0) {
    const everything = new PrometheusSource(store, { clusterLabel: '' }, signal);
    throw new SourceError(await everything.explainNoData({ until, namespaces: [] }));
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
async function registerAll(hub: Hub, clusters: NewCluster[], reason: string): Promise<void> {
  await audited(hub.db, { caller: SYSTEM, reason }, async (tx) => {
    const changes: Change[] = [];
    for (const cluster of clusters) {
      changes.push(...((await register(tx, hub, SYSTEM, { ...cluster, createAgentToken: false }))?.changes ?? []));
    }
    return { result: undefined, changes };
  });
  hub.wakeRecommender();
  hub.wakeJobs();
}
