import type { Db, Transaction } from '../../../../db/database.ts';
import { findDatasource, holdDatasource, type DatasourceRow } from '../../../../db/fleet/datasources.ts';
import type { MetricsBinding } from '../../../../generated/models.ts';
import type { Destinations } from '../../../../platform/adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import type { ConnectionOptions } from '../../../../platform/adapters/prometheus/connection.ts';
import { Problem, SourceError } from '../../../../platform/domain/problem.ts';
import { UnreadableSecret, type Secrets } from '../../../../platform/hub/secrets.ts';
import { LOCAL_DATASOURCE, SAMPLE_DATASOURCE } from '../../domain/binding.ts';
import { connectionOf, localConnectionOf, openSecrets } from './connection.ts';

interface Options {
  db: Db;
  secrets: Secrets;
  destinations: Destinations;
  local?: ConnectionOptions;
  queryApiOnly?: boolean;
  sample: boolean;
}

export interface Store {
  client: PrometheusClient;
  connection: ConnectionOptions;
}

/** The places that a hub can read usage from. */
export class Datasources {
  /** What the flags say of `local`. */
  readonly localOptions: ConnectionOptions | undefined;
  readonly #options: Options;
  /** Shared, since a client bounds the load on its store and holds any AWS credentials. */
  readonly #stores = new Map<string, { version: number; store: Store | undefined }>();

  constructor(options: Options) {
    this.localOptions = options.local;
    this.#options = options;
  }

  /**
   * Undefined for the sample, and for `local` on a hub without a store. It asks the database each time, so a change on
   * another replica holds at once. Throws a SourceError when the datasource's secrets cannot be read.
   */
  async clientOf(datasourceId: string): Promise<PrometheusClient | undefined> {
    return (await this.#storeOf(datasourceId))?.client;
  }

  async requireClient(datasourceId: string): Promise<PrometheusClient> {
    return (await this.requireStore(datasourceId)).client;
  }

  /** Refuses a binding to nothing, and keeps its datasource from being removed until the transaction ends. */
  async hold(tx: Transaction, { datasourceId }: MetricsBinding): Promise<void> {
    if (datasourceId === SAMPLE_DATASOURCE ? this.#options.sample : await holdDatasource(tx, datasourceId)) return;
    const message = 'metrics.datasourceId must be local, or an id (not a name) from GET /v1/admin/datasources.';
    throw new Problem(400, 'unknown_datasource', message);
  }

  async #storeOf(datasourceId: string): Promise<Store | undefined> {
    const row = await findDatasource(this.#options.db, { id: datasourceId });
    if (!row) this.#stores.delete(datasourceId);
    else if (this.#stores.get(row.id)?.version !== row.version) {
      const connection = this.#connectionOf(row);
      const store = connection && { connection, client: new PrometheusClient(connection, this.#options.destinations) };
      this.#stores.set(row.id, { version: row.version, store });
    }
    return this.#stores.get(datasourceId)?.store;
  }

  async requireStore(datasourceId: string): Promise<Store> {
    const store = await this.#storeOf(datasourceId);
    if (store) return store;
    throw new SourceError(
      datasourceId === LOCAL_DATASOURCE
        ? 'The hub has no metrics store to read. Start it with --prometheus-url, or bind the cluster to a datasource.'
        : 'The datasource has been removed.',
    );
  }

  #connectionOf(row: DatasourceRow): ConnectionOptions | undefined {
    if (row.id === LOCAL_DATASOURCE) return this.localOptions && localConnectionOf(row, this.localOptions);
    try {
      const { secrets, queryApiOnly } = this.#options;
      return { ...connectionOf({ ...row, secrets: openSecrets(secrets, row) }), queryApiOnly };
    } catch (error) {
      throw error instanceof UnreadableSecret ? new SourceError(`Datasource ${row.name}: ${error.message}`) : error;
    }
  }
}

/** For a read that a caller of the API waits for: a store's failure becomes a 502. */
export async function orUnavailable<T>(read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof SourceError ? new Problem(502, 'datasource_unavailable', error.message) : error;
  }
}
