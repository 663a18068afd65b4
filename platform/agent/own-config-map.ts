import { hasStatus, type KubeClient } from '../adapters/kubernetes/client.ts';
import { CONFIG_MAPS } from '../adapters/kubernetes/resources.ts';
import type { ObjectName } from '../domain/kubernetes/objects.ts';

/** A ConfigMap in which the leading agent leaves JSON values for the next one. */
export class OwnConfigMap<T> {
  readonly #client: KubeClient;
  readonly #name: ObjectName;

  constructor(client: KubeClient, name: ObjectName) {
    this.#client = client;
    this.#name = name;
  }

  async read(): Promise<Map<string, T>> {
    const { data = {} } = (await this.#client.get(CONFIG_MAPS, this.#name)) ?? {};
    return new Map(Object.entries(data).map(([key, text]) => [key, this.#parse(key, text)]));
  }

  async set(entries: Iterable<readonly [string, T]>): Promise<void> {
    const data = Object.fromEntries([...entries].map(([key, value]) => [key, JSON.stringify(value)]));
    await this.#client.patch(CONFIG_MAPS, this.#name, { type: 'merge', body: { data } }).catch((error: unknown) => {
      if (!hasStatus(error, 404)) throw error;
      return this.#client.create(CONFIG_MAPS, { metadata: this.#name, data });
    });
  }

  async remove(keys: readonly string[]): Promise<void> {
    const data = Object.fromEntries(keys.map((key) => [key, null]));
    await this.#client.patch(CONFIG_MAPS, this.#name, { type: 'merge', body: { data } }).catch((error: unknown) => {
      if (!hasStatus(error, 404)) throw error;
    });
  }

  #parse(key: string, text: string): T {
    try {
      return JSON.parse(text) as T;
    } catch {
      throw new Error(`The key ${key} of the ConfigMap ${this.#name.name} is not JSON. Remove that key.`);
    }
  }
}
