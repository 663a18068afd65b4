import type { Destinations } from '../../adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../adapters/prometheus/client.ts';
import type { ConnectionOptions } from '../../adapters/prometheus/connection.ts';
import { PrometheusSource } from '../../adapters/prometheus/source.ts';
import { sampleFleet } from '../../adapters/sample/fleet.ts';
import { withResizes } from '../../adapters/sample/history.ts';
import { SampleSource } from '../../adapters/sample/source.ts';
import type { ClusterRow } from '../../db/clusters/clusters.ts';
import type { Db, Transaction } from '../../db/database.ts';
import { findDatasource, holdDatasource, type DatasourceRow } from '../../db/datasources/datasources.ts';
import { LOCAL_DATASOURCE, SAMPLE_DATASOURCE } from '../../domain/clusters/binding.ts';
import { Problem } from '../../domain/problem.ts';
import { SourceError, type UsageSource } from '../../domain/rightsizing/usage-source.ts';
import { toSeconds } from '../../domain/time.ts';
import type { MetricsBinding } from '../../generated/models.ts';
import { connectionOf, localConnectionOf } from '../datasources/connection.ts';
import { openSecrets } from '../datasources/secrets.ts';
import { UnreadableSecret, type Secrets } from '../secrets.ts';

interface Options {
  db: Db;
  secrets: Secrets;
  destinations: Destinations;
  local?: ConnectionOptions;
  sample: boolean;
}

/** The places that a hub can read usage from. */
export class Datasources {
  /** What the flags say of `local`. */
  readonly localOptions: ConnectionOptions | undefined;
  readonly #options: Options;
  /** Shared, since a client bounds the load on its store and holds any AWS credentials. */
  readonly #clients = new Map<string, { version: number; client: PrometheusClient | undefined }>();

  constructor(options: Options) {
    this.localOptions = options.local;
    this.#options = options;
  }

  /**
   * Undefined for the sample, and for `local` on a hub without a store. It asks the database each time, so a change on
   * another replica holds at once. Throws a SourceError when the datasource's secrets cannot be read.
   */
  async clientOf(datasourceId: string): Promise<PrometheusClient | undefined> {
    const row = await findDatasource(this.#options.db, { id: datasourceId });
    if (!row) this.#clients.delete(datasourceId);
    else if (this.#clients.get(row.id)?.version !== row.version) {
      const connection = this.#connectionOf(row);
      const client = connection && new PrometheusClient(connection, this.#options.destinations);
      this.#clients.set(row.id, { version: row.version, client });
    }
    return this.#clients.get(datasourceId)?.client;
  }

  async requireClient(datasourceId: string): Promise<PrometheusClient> {
    const client = await this.clientOf(datasourceId);
    if (client) return client;
    throw new SourceError(
      datasourceId === LOCAL_DATASOURCE
        ? 'The hub has no metrics store to read. Start it with --prometheus-url, or bind the cluster to a datasource.'
        : 'The datasource has been removed.',
    );
  }

  async open(
    { name, metrics, created_at }: Pick<ClusterRow, 'name' | 'metrics' | 'created_at'>,
    signal: AbortSignal,
  ): Promise<UsageSource> {
    if (metrics.datasourceId === SAMPLE_DATASOURCE) {
      const cluster = sampleFleet().find((candidate) => candidate.name === name);
      if (!cluster) throw new SourceError(`The sample fleet has no cluster named ${name}.`);
      return new SampleSource(withResizes(cluster, toSeconds(created_at)));
    }
    return new PrometheusSource(await this.requireClient(metrics.datasourceId), metrics, signal);
  }

  /** Refuses a binding to nothing, and keeps its datasource from being removed until the transaction ends. */
  async hold(tx: Transaction, { datasourceId }: MetricsBinding): Promise<void> {
    if (datasourceId === SAMPLE_DATASOURCE ? this.#options.sample : await holdDatasource(tx, datasourceId)) return;
    const message = 'metrics.datasourceId must be local, or an id (not a name) from GET /v1/admin/datasources.';
    throw new Problem(400, 'unknown_datasource', message);
  }

  #connectionOf(row: DatasourceRow): ConnectionOptions | undefined {
    if (row.id === LOCAL_DATASOURCE) return this.localOptions && localConnectionOf(row, this.localOptions);
    try {
      return connectionOf({ ...row, secrets: openSecrets(this.#options.secrets, row) });
    } catch (error) {
      throw error instanceof UnreadableSecret ? new SourceError(`Datasource ${row.name}: ${error.message}`) : error;
    }
  }
}
