// Events wait in the cluster until the hub has them: in their workload's record, or in a ConfigMap once that is gone.
import type { Logger } from 'pino';
import type { Event, EventType } from '../../../generated/models.ts';
import { bodyOf, HubError, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { hasStatus, type KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { EVENTS } from '../../../platform/adapters/kubernetes/resources.ts';
import { Listeners } from '../../../platform/agent/listeners.ts';
import { OwnConfigMap } from '../../../platform/agent/own-config-map.ts';
import { inBatches, unique } from '../../../platform/domain/collections.ts';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { workloadKey } from '../../../platform/domain/workload.ts';
import { RECORDS } from '../adapters/custom-resources.ts';
import type { RecordObject } from '../domain/applying/objects.ts';
import { stateOf } from '../domain/applying/state.ts';
import type { ClusterView } from './cluster-view.ts';

const BATCH_SIZE = 1000;
const WARNINGS: EventType[] = ['failed', 'rolled_back', 'fallback'];

export interface DeliveryOptions {
  hub: HubClient;
  cluster: string;
  client: KubeClient;
  namespace: string;
  view: ClusterView;
  log: Logger;
}

export class EventDelivery {
  /** The keys of workloads whose records can let go of some events. */
  readonly confirmations = new Listeners<string[]>();
  readonly #options: DeliveryOptions;
  readonly #shelter: OwnConfigMap<Event>;
  #sheltered = new Map<string, Event>();
  readonly #delivered = new Set<string>();
  readonly #mirrored = new Set<string>();

  constructor(options: DeliveryOptions) {
    this.#options = options;
    this.#shelter = new OwnConfigMap(options.client, { namespace: options.namespace, name: 'allot-agent-events' });
  }

  async load(): Promise<void> {
    this.#sheltered = await this.#shelter.read();
  }

  get unsent(): Event[] {
    return this.#waiting().filter(({ id }) => !this.#delivered.has(id));
  }

  /** Nothing is left to do for it. */
  isDone({ id }: Event): boolean {
    return this.#delivered.has(id) && this.#mirrored.has(id);
  }

  async shelter(events: readonly Event[]): Promise<void> {
    const entries = events.filter(({ id }) => !this.#delivered.has(id)).map((event) => [event.id, event] as const);
    if (entries.length === 0) return;
    await this.#shelter.set(entries);
    for (const [id, event] of entries) this.#sheltered.set(id, event);
  }

  async deliver(signal: AbortSignal): Promise<void> {
    const waiting = new Set(this.#waiting().map(({ id }) => id));
    for (const ids of [this.#delivered, this.#mirrored]) for (const id of ids) if (!waiting.has(id)) ids.delete(id);

    for (const batch of inBatches(this.unsent, BATCH_SIZE)) {
      await this.#send(batch, signal);
      for (const { id } of batch) this.#delivered.add(id);
      this.confirmations.tell(unique(batch.map(({ workload }) => workloadKey(workload))));
    }
    const gone = [...this.#sheltered.keys()].filter((id) => this.#delivered.has(id));
    if (gone.length > 0) await this.#shelter.remove(gone);
    for (const id of gone) this.#sheltered.delete(id);
  }

  /** Shows the record's events to `kubectl describe`. That is a courtesy, so a refusal holds nothing up. */
  async mirror(record: RecordObject): Promise<void> {
    const { client, log } = this.#options;
    for (const event of stateOf(record.status).outbox) {
      if (this.#mirrored.has(event.id)) continue;
      await client.create(EVENTS, asKubernetesEvent(record, event)).catch((error: unknown) => {
        if (hasStatus(error, 0)) throw error;
        if (!hasStatus(error, 409)) log.warn({ error: messageOf(error) }, 'cannot create a Kubernetes Event');
      });
      this.#mirrored.add(event.id);
    }
  }

  #waiting(): Event[] {
    const inRecords = this.#options.view.recordsWith('outbox').flatMap(({ status }) => stateOf(status).outbox);
    return [...this.#sheltered.values(), ...inRecords];
  }

  /** The hub refuses a whole batch for one bad item, which must not keep the others from it for ever. */
  async #send(items: Event[], signal: AbortSignal): Promise<void> {
    const { hub, cluster, log } = this.#options;
    try {
      await bodyOf(
        hub.POST('/v1/clusters/{cluster}/events', { params: { path: { cluster } }, body: { items }, signal }),
      );
    } catch (error) {
      if (!(error instanceof HubError) || !['invalid_item', 'body_too_large'].includes(error.code ?? '')) throw error;
      if (items.length === 1)
        log.error({ event: items[0], error: error.message }, 'the hub refuses an event, so it is only in this log');
      else for (const half of inBatches(items, Math.ceil(items.length / 2))) await this.#send(half, signal);
    }
  }
}

function asKubernetesEvent(
  { metadata: { namespace, name, uid } }: RecordObject,
  event: Event,
): KubeObject & Record<string, unknown> {
  return {
    // Named after the id, so that a second leader cannot create it twice.
    metadata: { namespace, name: `${name.slice(0, 200).replace(/[.-]+$/, '')}.${event.id}` },
    involvedObject: { apiVersion: RECORDS.apiVersion, kind: RECORDS.kind, namespace, name, uid },
    type: WARNINGS.includes(event.type) ? 'Warning' : 'Normal',
    reason: event.reason,
    message: event.message,
    source: { component: 'allot-agent' },
    firstTimestamp: event.time,
    lastTimestamp: event.time,
    count: 1,
  };
}
