import { randomUUID } from 'node:crypto';
import type { WorkloadRef, WorkloadStatus, WorkloadStatusBatch } from '../../../generated/models.ts';
import { bodyOf, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { inBatches } from '../../../platform/domain/collections.ts';
import { workloadKey } from '../../../platform/domain/workload.ts';

/** Half of what the hub takes, which leaves room for workloads with many labels and containers. */
const BATCH_SIZE = 500;

type Findings = Pick<WorkloadStatusBatch, 'checks' | 'capabilities' | 'components' | 'capacity'>;

export interface ReporterOptions {
  hub: HubClient;
  cluster: string;
  allWorkloads: () => WorkloadRef[];
  statusOf: (workload: WorkloadRef) => WorkloadStatus | undefined;
  /** Goes with every batch. */
  header: () => Pick<WorkloadStatusBatch, 'agentVersion' | 'configVersion' | 'epoch' | 'readOnly'>;
  /** Goes with every full report. */
  policies: () => Pick<WorkloadStatusBatch, 'policyInventory' | 'clusterDefaults'>;
}

/** Tells the hub what has changed. A status is read when it is sent, so nothing piles up while the hub is away. */
export class StatusReporter {
  readonly #options: ReporterOptions;
  readonly #changed = new Map<string, WorkloadRef>();
  readonly #findings = new Map<string, Findings>();
  #isFullReportDue = true;

  constructor(options: ReporterOptions) {
    this.#options = options;
  }

  markChanged(workload: WorkloadRef): void {
    this.#changed.set(workloadKey(workload), workload);
  }

  markAllChanged(): void {
    this.#isFullReportDue = true;
  }

  /** Replaces unsent findings of the same topic. */
  add(topic: string, findings: Findings): void {
    this.#findings.set(topic, findings);
  }

  async report(signal: AbortSignal): Promise<void> {
    const isFull = this.#isFullReportDue;
    const changed = [...this.#changed.values()];
    this.#isFullReportDue = false;
    this.#changed.clear();
    try {
      await (isFull ? this.#reportAll(signal) : this.#reportSome(changed, signal));
    } catch (error) {
      this.#isFullReportDue = true;
      throw error;
    }
    for (const [topic, findings] of [...this.#findings]) {
      await this.#send({ ...findings, items: [] }, signal);
      if (this.#findings.get(topic) === findings) this.#findings.delete(topic);
    }
  }

  async #reportAll(signal: AbortSignal): Promise<void> {
    const id = randomUUID();
    const batches = inBatches(this.#options.allWorkloads(), BATCH_SIZE);
    const last = batches.pop() ?? [];
    for (const batch of batches)
      await this.#send({ fullReport: { id, complete: false }, items: this.#statusesOf(batch) }, signal);
    await this.#send(
      { fullReport: { id, complete: true }, ...this.#options.policies(), items: this.#statusesOf(last) },
      signal,
    );
  }

  async #reportSome(workloads: WorkloadRef[], signal: AbortSignal): Promise<void> {
    for (const batch of inBatches(workloads, BATCH_SIZE)) await this.#send({ items: this.#statusesOf(batch) }, signal);
  }

  #statusesOf(workloads: readonly WorkloadRef[]): WorkloadStatus[] {
    return workloads.flatMap((workload) => this.#options.statusOf(workload) ?? []);
  }

  async #send(batch: WorkloadStatusBatch, signal: AbortSignal): Promise<void> {
    await sendStatus(this.#options, { ...this.#options.header(), ...batch }, signal);
  }
}

export async function sendStatus(
  { hub, cluster }: Pick<ReporterOptions, 'hub' | 'cluster'>,
  body: WorkloadStatusBatch,
  signal: AbortSignal,
): Promise<void> {
  await bodyOf(hub.POST('/v1/clusters/{cluster}/workload-status', { params: { path: { cluster } }, body, signal }));
}
