import type { Logger } from 'pino';
import type { KubeObject, ObjectName } from '../../domain/kubernetes/objects.ts';
import { unlessAborted } from '../waiting.ts';
import { Cache, keyOf, type Indexes } from './cache.ts';
import { asSelected, type KubeClient, type Selection, type Snapshot, type WatchEvent } from './client.ts';
import { ListWatch, type ListWatchOptions } from './list-watch.ts';
import type { Resource } from './resources.ts';

export { keyOf, nameOf } from './cache.ts';

export interface InformerOptions<T> extends ListWatchOptions<T> {
  indexes?: Indexes<T>;
}

export type ChangeListener<T> = (after: T | undefined, before: T | undefined) => void;

/** A copy of the selected objects that follows the cluster. Its objects are shared, so nobody may change them. */
export class Informer<T extends KubeObject> {
  readonly resource: Resource<T>;
  readonly #selection: Selection<T>;
  readonly #log: Logger;
  readonly #source: ListWatch<T>;
  readonly #cache: Cache<T>;
  readonly #listeners = new Set<ChangeListener<T>>();
  /** The versions of written objects that the watch has yet to deliver. */
  readonly #assumed = new Map<string, bigint>();
  /** Every change up to this version is in the cache. */
  #seen = 0n;
  #isSynced = false;

  constructor(client: KubeClient, resource: Resource<T>, options: InformerOptions<T>) {
    this.resource = resource;
    this.#selection = options;
    this.#log = options.log.child({ resource: resource.plural });
    this.#source = new ListWatch(client, resource, { ...options, log: this.#log });
    this.#cache = new Cache(options.indexes);
  }

  /** Follows the cluster until the signal fires. Resolves with the first full list; rejects if the signal comes first. */
  start(signal: AbortSignal): Promise<void> {
    const synced = new Promise<void>((resolve) => {
      void this.#source.run(signal, {
        // A list holds every write that was answered before it began.
        beforeList: () => {
          this.#assumed.clear();
        },
        onList: (snapshot) => {
          this.#replaceAll(snapshot);
          resolve();
        },
        onEvent: (event) => {
          this.#observe(event);
        },
      });
    });
    return unlessAborted(synced, signal);
  }

  get synced(): boolean {
    return this.#isSynced;
  }

  /** False while the cache is known not to follow the cluster. */
  get healthy(): boolean {
    return this.#source.healthy;
  }

  get(name: ObjectName): T | undefined {
    return this.#cache.get(keyOf(name));
  }

  list(): T[] {
    return this.#cache.list();
  }

  inNamespace(namespace: string): T[] {
    return this.#cache.inNamespace(namespace);
  }

  byIndex(name: string, key: string): T[] {
    return this.#cache.byIndex(name, key);
  }

  /** Reports each later change once, after the cache has it. Returns the way to stop listening. */
  onChange(listener: ChangeListener<T>): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Takes in the answer to a write, so that the next pass does not act on what was there before. */
  assume(object: T): void {
    const { namespace } = this.#selection;
    if (namespace && namespace !== object.metadata.namespace) return;
    const key = keyOf(object.metadata);
    const version = versionOf(object);
    if (version <= this.#seen || version <= versionOf(this.#cache.get(key))) return;
    this.#assumed.set(key, version);
    this.#notify(this.#store(key, asSelected(this.resource, this.#selection, structuredClone(object))));
  }

  #replaceAll({ items, resourceVersion }: Snapshot<T>): void {
    this.#seen = toVersion(resourceVersion);
    const listed = new Map(items.map((object) => [keyOf(object.metadata), object]));
    const keys = new Set([...this.#cache.keys(), ...listed.keys()]);
    const changes = [...keys].flatMap((key) => this.#accept(key, listed.get(key)));
    this.#isSynced = true;
    this.#notify(changes);
  }

  #observe(event: WatchEvent<T>): void {
    this.#seen = toVersion(event.resourceVersion);
    if (event.type !== 'BOOKMARK')
      this.#notify(this.#accept(keyOf(event.object.metadata), event.type === 'DELETED' ? undefined : event.object));
    // A write that the watch has passed over in silence lies outside the selection.
    for (const [key, version] of this.#assumed) {
      if (version <= this.#seen) this.#notify(this.#accept(key, undefined));
    }
  }

  /** Stores what the server says, unless a write has told of something newer. */
  #accept(key: string, object: T | undefined): Change<T>[] {
    if ((this.#assumed.get(key) ?? 0n) > this.#seen) return [];
    this.#assumed.delete(key);
    return this.#store(key, object);
  }

  #store(key: string, after: T | undefined): Change<T>[] {
    const before = this.#cache.get(key);
    if (after?.metadata.resourceVersion === before?.metadata.resourceVersion) return [];
    this.#cache.set(key, after);
    return [{ after, before }];
  }

  #notify(changes: Change<T>[]): void {
    for (const { after, before } of changes) {
      for (const listener of this.#listeners) {
        try {
          listener(after, before);
        } catch (error) {
          this.#log.error({ err: error }, 'a listener failed on a change');
        }
      }
    }
  }
}

interface Change<T> {
  after: T | undefined;
  before: T | undefined;
}

function versionOf(object: KubeObject | undefined): bigint {
  return toVersion(object?.metadata.resourceVersion);
}

/** Built-in and custom resources count their versions up. With any other scheme, `assume` does nothing. */
function toVersion(resourceVersion = ''): bigint {
  return /^\d+$/.test(resourceVersion) ? BigInt(resourceVersion) : 0n;
}
