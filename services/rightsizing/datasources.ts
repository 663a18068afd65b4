import type { Destinations } from '../../adapters/outbound/destinations.ts';
import type { ConnectionOptions } from '../../adapters/prometheus/connection.ts';
import type { Db } from '../../db/database.ts';
import type { Secrets } from '../secrets.ts';
import { PrometheusClient } from '../../adapters/prometheus/client.ts';
import { PrometheusSource } from '../../adapters/prometheus/source.ts';
import { sampleFleet } from '../../adapters/sample/fleet.ts';
import { SampleSource } from '../../adapters/sample/source.ts';
import { LOCAL_DATASOURCE, SAMPLE_DATASOURCE } from '../../domain/clusters/binding.ts';
import { SourceError, type UsageSource } from '../../domain/rightsizing/usage-source.ts';
import type { MetricsBinding } from '../../generated/models.ts';

/** The places that a hub can read usage from. */
export class Datasources {
  /** What a binding may name. */
  readonly ids: readonly string[];
  readonly local: PrometheusClient | undefined;

  constructor({
    local,
    sample,
    destinations,
  }: {
    db: Db;
    secrets: Secrets;
    destinations: Destinations;
    local?: ConnectionOptions;
    sample: boolean;
  }) {
    this.ids = sample ? [LOCAL_DATASOURCE, SAMPLE_DATASOURCE] : [LOCAL_DATASOURCE];
    this.local = local && new PrometheusClient(local, destinations);
  }

  /** Undefined for the sample, and for `local` on a hub without a store. */
  clientOf(datasourceId: string): Promise<PrometheusClient | undefined> {
    return Promise.resolve(datasourceId === LOCAL_DATASOURCE ? this.local : undefined);
  }

  open({ name, metrics }: { name: string; metrics: MetricsBinding }, signal: AbortSignal): UsageSource {
    if (metrics.datasourceId === SAMPLE_DATASOURCE) {
      const cluster = sampleFleet().find((candidate) => candidate.name === name);
      if (!cluster) throw new SourceError(`The sample fleet has no cluster named ${name}.`);
      return new SampleSource(cluster);
    }
    if (!this.local) throw new SourceError('The hub has no metrics store to read. Start it with --prometheus-url.');
    return new PrometheusSource(this.local, metrics, signal);
  }
}
