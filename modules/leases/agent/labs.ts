// Follows which namespaces the hub has bound to this cluster, and runs a Lab for each.
import type { Logger } from 'pino';
import type { BoundNamespaces } from '../../../generated/models.ts';
import { bodyOf, HubError, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { hasStatus, type KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { onAbort } from '../../../platform/adapters/waiting.ts';
import { Listeners } from '../../../platform/agent/listeners.ts';
import { OwnConfigMap } from '../../../platform/agent/own-config-map.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import type { EntryName } from './hub-lab.ts';
import { Lab } from './lab.ts';
import { leaveNamespace } from './leave.ts';
import { OWN_NAME } from './permissions.ts';

/** Seconds; less than the time limit of a call. */
const WAIT = 25;
const NOT_MODIFIED = 304;
const KEY = 'standing.json';

export interface LabsOptions {
  client: KubeClient;
  hub: HubClient;
  cluster: string;
  /** The agent's own. */
  namespace: string;
  retryEvery: number;
  clock: () => number;
  log: Logger;
  signal: AbortSignal;
}

interface SavedState {
  /** Of the database that the agent follows. */
  epoch?: string;
  /** Those that may hold the agent's finalizers and mirrors. */
  namespaces: string[];
}

export class Labs {
  readonly changes = new Listeners<EntryName & { namespace: string }>();
  readonly clock: () => number;
  isHubReachable = false;
  readonly #options: LabsOptions;
  readonly #store: OwnConfigMap<SavedState>;
  readonly #running = new Map<string, { lab: Lab; stop: () => Promise<void> }>();
  #saved?: SavedState;
  /** Of the last answer that was followed through. */
  #tag?: string;
  #untrustedEpoch?: string;

  constructor(options: LabsOptions) {
    this.#options = options;
    this.clock = options.clock;
    this.#store = new OwnConfigMap(options.client, { namespace: options.namespace, name: OWN_NAME });
  }

  get(namespace: string): Lab | undefined {
    return this.#running.get(namespace)?.lab;
  }

  get healthy(): boolean {
    return [...this.#running.values()].every(({ lab }) => lab.view.healthy);
  }

  /** One long poll. */
  async follow(): Promise<void> {
    const { hub, cluster, signal } = this.#options;
    const header = { 'If-None-Match': this.#tag };
    this.#tag = undefined;
    const params = { path: { cluster }, query: { wait: WAIT }, header };
    try {
      const reply = await hub.GET('/v1/clusters/{cluster}/lease-namespaces', { params, signal });
      const bound = reply.response.status === NOT_MODIFIED ? undefined : await bodyOf(reply);
      this.isHubReachable = true;
      if (bound) await this.#adopt(bound);
      // A hub that was away may have come back with another endpoint or certificate.
      if (!header['If-None-Match']) for (const { lab } of this.#running.values()) lab.wake();
      this.#tag = reply.response.headers.get('etag') ?? undefined;
    } catch (error) {
      if (error instanceof HubError) this.isHubReachable = false;
      throw error;
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#running.values()].map(({ stop }) => stop()));
  }

  async #adopt(bound: BoundNamespaces): Promise<void> {
    const { epoch, epochConfirmed, items } = bound;
    const before = (this.#saved ??= (await this.#store.read()).get(KEY) ?? { namespaces: [] });
    const isTrusted = epochConfirmed || (before.epoch ?? epoch) === epoch;
    const names = items.map(({ name }) => name);
    if (!isTrusted && this.#untrustedEpoch !== epoch)
      this.#options.log.warn("the hub's database is new or restored: nothing is deleted until an admin confirms it");
    this.#untrustedEpoch = isTrusted ? undefined : epoch;
    const followed = isTrusted ? epoch : before.epoch;
    const known = unique([...before.namespaces, ...names]);
    await this.#save({ epoch: followed, namespaces: known });

    await this.#runLabs(bound);
    if (!isTrusted) return;
    for (const name of known) if (!names.includes(name)) await this.#leave(name);
    await this.#save({ epoch, namespaces: names });
  }

  async #runLabs({ epoch, epochConfirmed, items }: BoundNamespaces): Promise<void> {
    for (const [name, { stop }] of this.#running) if (!items.some((item) => item.name === name)) await stop();
    for (const { name, revision } of items) {
      const lab = this.get(name) ?? this.#start(name);
      const seen = lab.hub.lastSync;
      if (seen?.revision !== revision || seen.epoch !== epoch || seen.epochConfirmed !== epochConfirmed) lab.wake();
    }
  }

  async #save(saved: SavedState): Promise<void> {
    if (!isSameJson(saved, this.#saved)) await this.#store.set([[KEY, saved]]);
    this.#saved = saved;
  }

  #start(namespace: string): Lab {
    const stopping = new AbortController();
    const stopListening = onAbort(this.#options.signal, stopping.abort.bind(stopping, undefined));
    const lab = new Lab({
      ...this.#options,
      namespace,
      client: this.#options.client.fence(stopping.signal),
      signal: stopping.signal,
      log: this.#options.log.child({ namespace }),
      epoch: () => this.#saved?.epoch,
      onChange: ({ kind, name }) => {
        this.changes.tell({ namespace, kind, name });
      },
    });
    const ended = lab.run();
    const stop = (): Promise<void> => {
      this.#running.delete(namespace);
      stopListening();
      stopping.abort();
      return ended;
    };
    this.#running.set(namespace, { lab, stop });
    return lab;
  }

  async #leave(namespace: string): Promise<void> {
    const { client, log } = this.#options;
    try {
      await leaveNamespace(client, namespace);
      log.info({ namespace }, 'left a namespace that is no longer bound to this cluster');
    } catch (error) {
      if (!hasStatus(error, 403)) throw error;
      log.warn({ namespace, error: error.message }, "cannot remove the agent's finalizers and mirrors");
    }
  }
}
