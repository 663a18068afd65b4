import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import type { ConfigFlags } from '../../../generated/models.ts';
import { OwnConfigMap } from '../../../platform/agent/own-config-map.ts';

const NAME = 'allot-agent-config';
const KEY = 'standing.json';

export interface Standing {
  /** Of the database that the agent follows. */
  epoch?: string;
  epochChanged: boolean;
  flags: ConfigFlags;
}

/** Lets a pause outlast a restart of the agent while the hub is away, and the agent notice a new database. */
export class StandingStore {
  readonly #configMap: OwnConfigMap<Standing>;
  #stored?: Standing;
  current: Standing = { epochChanged: false, flags: { paused: false } };

  constructor(client: KubeClient, namespace: string) {
    this.#configMap = new OwnConfigMap(client, { namespace, name: NAME });
  }

  async load(): Promise<void> {
    this.#stored = (await this.#configMap.read()).get(KEY);
    this.current = this.#stored ?? this.current;
  }

  /** It is in force at once, also if it cannot be stored. */
  async save(standing: Standing): Promise<void> {
    this.current = standing;
    if (isSameJson(standing, this.#stored)) return;
    await this.#configMap.set([[KEY, standing]]);
    this.#stored = standing;
  }
}
