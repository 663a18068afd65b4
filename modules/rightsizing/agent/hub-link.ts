// What the agent knows from the hub, and how much of it can still be trusted.
import type { Logger } from 'pino';
import type { ClusterConfig, ConfigApproval, ConfigFlags, WorkloadRecommendation } from '../../../generated/models.ts';
import { bodyOf, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { PAGE_SIZE } from '../../../platform/adapters/hub/paging.ts';
import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { Listeners } from '../../../platform/agent/listeners.ts';
import { OwnConfigMap } from '../../../platform/agent/own-config-map.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { parseTime } from '../../../platform/domain/time.ts';
import { workloadKey } from '../../../platform/domain/workload.ts';
import type { Advice, HubStatus } from '../domain/applying/situation.ts';
import type { PolicySync } from './policy-sync.ts';

const NOT_MODIFIED = 304;

export interface HubLinkOptions {
  hub: HubClient;
  cluster: string;
  store: SavedStateStore;
  policies: PolicySync;
  /** Seconds after the last good pull until the hub counts as unreachable. */
  grace: number;
  clock: () => number;
  log: Logger;
}

const NAME = 'allot-agent-config';
const KEY = 'standing.json';

export class HubLink {
  /** The keys of the workloads concerned, or undefined for all of them. */
  readonly changes = new Listeners<string[] | undefined>();
  readonly #options: HubLinkOptions;
  #config?: ClusterConfig;
  #advice = new Map<string, Advice>();
  #adviceTag?: string;
  #approvals = new Map<string, ConfigApproval>();
  #pulledAt = -Infinity;
  #isReachable = false;
  #adopting = Promise.resolve();
  /** Seconds that this machine's clock is ahead of the hub's. */
  clockSkew?: number;
  /** The configuration whose policies are in the cluster. */
  configVersion?: string;

  constructor(options: HubLinkOptions) {
    this.#options = options;
  }

  get status(): HubStatus {
    const { flags, epochChanged } = this.#options.store.current;
    return { reachable: this.#isReachable, epochChanged, flags };
  }

  get config(): ClusterConfig | undefined {
    return this.#config;
  }

  adviceFor(key: string): Advice | undefined {
    return this.#advice.get(key);
  }

  approvalFor(key: string): ConfigApproval | undefined {
    return this.#approvals.get(key);
  }

  /** Half of a new set of policies could allow what the whole forbids, so decisions wait for this. */
  adopted(): Promise<void> {
    return this.#adopting;
  }

  /** Returns whether it worked. A failure is logged, and leaves in force what was pulled before. */
  async pull(signal: AbortSignal): Promise<boolean> {
    const { clock, grace, log } = this.#options;
    const before = this.status;
    let succeeded = false;
    try {
      await this.#adopt(await this.#pullConfig(signal));
      await this.#pullAdvice(signal);
      this.#pulledAt = clock();
      succeeded = true;
    } catch (error) {
      if (!signal.aborted) log.warn({ error: messageOf(error) }, 'cannot follow the hub');
    }
    this.#isReachable = succeeded || clock() - this.#pulledAt < grace;
    if (isSameJson(before, this.status)) return succeeded;
    const { reachable, epochChanged, flags } = this.status;
    log.info({ reachable, epochChanged, paused: flags.paused }, "the hub's status has changed");
    this.changes.tell(undefined);
    return succeeded;
  }

  async #pullConfig(signal: AbortSignal): Promise<ClusterConfig> {
    const { hub, cluster, clock } = this.#options;
    const header = { 'If-None-Match': this.#config && `"${this.#config.configVersion}"` };
    const reply = await hub.GET('/v1/clusters/{cluster}/config', { params: { path: { cluster }, header }, signal });
    const date = reply.response.headers.get('date');
    this.clockSkew = date ? clock() - parseTime(date) : undefined;
    if (this.#config && reply.response.status === NOT_MODIFIED) return this.#config;
    return (this.#config = await bodyOf(reply));
  }

  async #adopt(config: ClusterConfig): Promise<void> {
    const adopting = this.#follow(config);
    // Without the hub's latest policies in the cluster, the agent knows no more than without the hub.
    this.#adopting = adopting.catch(() => {
      this.#pulledAt = -Infinity;
      this.#isReachable = false;
      this.changes.tell(undefined);
    });
    await adopting;
  }

  async #follow(config: ClusterConfig): Promise<void> {
    const { store, policies } = this.#options;
    const { epoch = config.epoch, flags } = store.current;
    if (epoch !== config.epoch && !config.epochConfirmed) {
      await store.save({ epoch, flags, epochChanged: true });
      return;
    }
    await store.save({ epoch: config.epoch, flags: config.flags, epochChanged: false });
    await policies.sync(config.policies);
    this.configVersion = config.configVersion;
    const approvals = new Map(config.approvals.map((approval) => [workloadKey(approval.workload), approval]));
    const changed = changedKeys(this.#approvals, approvals);
    this.#approvals = approvals;
    this.changes.tell(changed);
  }

  async #pullAdvice(signal: AbortSignal): Promise<void> {
    const { hub, cluster } = this.#options;
    const advice = new Map<string, Advice>();
    let tag: string | undefined;
    let next: string | undefined;
    do {
      const header = { 'If-None-Match': next ? undefined : this.#adviceTag };
      const params = { path: { cluster }, query: { limit: PAGE_SIZE, continue: next }, header };
      const reply = await hub.GET('/v1/clusters/{cluster}/recommendations', { params, signal });
      if (reply.response.status === NOT_MODIFIED) return;
      const page = await bodyOf(reply);
      // The first page's tag: if a run ended between two pages, the next pull starts over.
      tag ??= reply.response.headers.get('etag') ?? undefined;
      for (const item of page.items) advice.set(workloadKey(item.workload), adviceOf(item));
      next = page.continue;
    } while (next);

    const changed = changedKeys(this.#advice, advice);
    [this.#advice, this.#adviceTag] = [advice, tag];
    this.changes.tell(changed);
  }
}

function adviceOf({
  id,
  generatedAt,
  settings,
  containers,
  confidence,
  riskFlags,
  dataCoverage,
  hpa,
  facts,
  nodeGroups,
}: WorkloadRecommendation): Advice {
  return { id, generatedAt, settings, containers, confidence, riskFlags, dataCoverage, hpa, facts, nodeGroups };
}

function changedKeys(before: Map<string, { id: string }>, after: Map<string, { id: string }>): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key)?.id !== after.get(key)?.id);
}

export interface SavedState {
  /** Of the database that the agent follows. */
  epoch?: string;
  epochChanged: boolean;
  flags: ConfigFlags;
}

/** Lets a pause outlast a restart of the agent while the hub is away, and the agent notice a new database. */
export class SavedStateStore {
  readonly #configMap: OwnConfigMap<SavedState>;
  #stored?: SavedState;
  current: SavedState = { epochChanged: false, flags: { paused: false } };

  constructor(client: KubeClient, namespace: string) {
    this.#configMap = new OwnConfigMap(client, { namespace, name: NAME });
  }

  async load(): Promise<void> {
    this.#stored = (await this.#configMap.read()).get(KEY);
    this.current = this.#stored ?? this.current;
  }

  /** It is in force at once, also if it cannot be stored. */
  async save(state: SavedState): Promise<void> {
    this.current = state;
    if (isSameJson(state, this.#stored)) return;
    await this.#configMap.set([[KEY, state]]);
    this.#stored = state;
  }
}
