import type { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import { diagnose, isCurrent, warnOfMissingMetrics } from '../../../../platform/adapters/prometheus/diagnosis.ts';
import { Downsampling } from '../../../../platform/adapters/prometheus/downsampling.ts';
import { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import { RemoteRead } from '../../../../platform/adapters/prometheus/remote-read/remote-read.ts';
import type { Selection } from '../../../../platform/adapters/prometheus/selection.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { matchersOf, type ClusterSelector } from '../../../../platform/domain/matchers.ts';
import { gridCovering, timeAt, endOf, type Grid } from '../../../../platform/domain/series.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import type { Amounts } from '../../../../platform/domain/workload.ts';
import type { HistoryStore } from '../../domain/sizing/history-store.ts';
import {
  Usage,
  type Inventory,
  type InventoryRequest,
  type UsageRequest,
  type UsageSource,
} from '../../domain/sizing/usage-source.ts';
import { History } from './history.ts';
import { readInventory } from './inventory.ts';
import { Membership, readPodHistory, type PodHistory } from './membership.ts';
import { readLargestNode } from './nodes.ts';
import { readSignals } from './usage.ts';

/** One cluster in a store that speaks PromQL, from the series of cAdvisor and kube-state-metrics. Make one per run. */
export class PrometheusSource implements UsageSource {
  readonly #client: PrometheusClient;
  readonly #cluster: ClusterSelector;
  readonly #signal: AbortSignal | undefined;
  readonly #history: History | undefined;
  readonly #downsampling: Downsampling;
  readonly #remoteRead: RemoteRead;
  /** A large namespace fills several batches in a row, which then share one read of its owners. */
  #lastHistory?: { key: string; history: PodHistory };
  readonly #largestNodes = new Map<string, Amounts>();

  /** With `history`, the store is asked only for what earlier runs have not read. That is for the grids of `gridsFor`. */
  constructor(client: PrometheusClient, cluster: ClusterSelector, signal?: AbortSignal, history?: HistoryStore) {
    this.#client = client;
    this.#cluster = cluster;
    this.#signal = signal;
    this.#downsampling = new Downsampling(client, this.#select([]));
    this.#remoteRead = new RemoteRead(client);
    this.#history = history && new History(history, (reader) => isCurrent(reader, this.#select([])));
  }

  readInventory({ until, namespaces, window }: InventoryRequest): Promise<Inventory> {
    const selection = this.#select(namespaces);
    return this.#read(until, async (reader) => {
      const inventory = await readInventory(reader, selection, window);
      const missing = await warnOfMissingMetrics(reader, selection, inventory.workloads);
      return { ...inventory, warnings: [...inventory.warnings, ...missing] };
    });
  }

  readUsage(request: UsageRequest): Promise<Usage> {
    return this.#read(request.until, async (reader) => {
      const usage = new Usage();
      if (request.workloads.length === 0 || Object.keys(request.grids).length === 0) return usage;
      const history = await this.#podHistory(reader, request);
      const members = new Membership(history, request.workloads);
      const largestNode = await this.#largestNode(reader, history.grid);
      if (request.onProgress) reader.reportProgress(request.onProgress);
      await readSignals({ reader, members, usage, history: members.wholeNamespaces }, request.grids, largestNode);
      return usage;
    });
  }

  explainNoData({ until, namespaces }: InventoryRequest): Promise<string> {
    const store = { url: this.#client.displayUrl, jobNames: this.#cluster.jobNames };
    return this.#read(until, (reader) => diagnose(reader, this.#select(namespaces), store));
  }

  async #podHistory(reader: Reader, { workloads, grids, until }: UsageRequest): Promise<PodHistory> {
    const all = Object.values(grids);
    const query = {
      selection: this.#select(unique(workloads.map(({ namespace }) => namespace))),
      // From one step before the earliest grid, to tell the pods that were already there from new ones.
      grid: gridCovering(
        Math.min(...all.map((grid) => timeAt(grid, -1))),
        Math.max(...all.map(endOf)),
        Math.max(HOUR, ...all.map(({ step }) => step)),
      ),
    };
    const key = JSON.stringify([query, until]);
    if (this.#lastHistory?.key !== key) {
      this.#lastHistory = {
        key,
        history: await readPodHistory(reader, { ...query, expectedSeries: 4 * workloads.length }),
      };
    }
    return this.#lastHistory.history;
  }

  async #largestNode(reader: Reader, grid: Grid): Promise<Amounts> {
    const key = JSON.stringify([grid, reader.until]);
    const size = this.#largestNodes.get(key) ?? (await readLargestNode(reader, this.#select([]), grid));
    this.#largestNodes.set(key, size);
    return size;
  }

  #select(namespaces: readonly string[]): Selection {
    return { cluster: matchersOf(this.#cluster), namespaces: namespaces.length > 0 ? namespaces : undefined };
  }

  #read<T>(until: number, work: (reader: Reader) => Promise<T>): Promise<T> {
    return Reader.use(
      this.#client,
      {
        until: Math.floor(until),
        signal: this.#signal,
        history: this.#history,
        downsampling: this.#downsampling,
        remoteRead: this.#remoteRead,
      },
      work,
    );
  }
}
