import { getOrCreate } from '../../domain/collections.ts';
import type { KubeObject, ObjectName } from '../../domain/kubernetes/objects.ts';

/** For each index, the keys under which an object is found. */
export type Indexes<T> = Record<string, (object: T) => string[]>;

/** `namespace/name`, or the name alone for an object outside namespaces. */
export function keyOf({ namespace, name }: ObjectName): string {
  return namespace ? `${namespace}/${name}` : name;
}

export function nameOf(key: string): ObjectName {
  const slash = key.indexOf('/');
  return slash < 0 ? { name: key } : { namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}

class Index<T> {
  readonly #keysOf: (object: T) => string[];
  readonly #groups = new Map<string, Set<T>>();

  constructor(keysOf: (object: T) => string[]) {
    this.#keysOf = keysOf;
  }

  find(key: string): T[] {
    return [...(this.#groups.get(key) ?? [])];
  }

  add(object: T): void {
    for (const key of this.#keysOf(object)) getOrCreate(this.#groups, key, () => new Set()).add(object);
  }

  remove(object: T): void {
    for (const key of this.#keysOf(object)) {
      const group = this.#groups.get(key);
      group?.delete(object);
      if (group?.size === 0) this.#groups.delete(key);
    }
  }
}

/** Objects by name, by namespace and by any further index. */
export class Cache<T extends KubeObject> {
  readonly #objects = new Map<string, T>();
  readonly #byNamespace = new Index<T>((object) => [object.metadata.namespace ?? '']);
  readonly #indexes: Map<string, Index<T>>;

  constructor(indexes: Indexes<T> = {}) {
    this.#indexes = new Map(Object.entries(indexes).map(([name, keysOf]) => [name, new Index(keysOf)]));
  }

  get(key: string): T | undefined {
    return this.#objects.get(key);
  }

  keys(): string[] {
    return [...this.#objects.keys()];
  }

  list(): T[] {
    return [...this.#objects.values()];
  }

  inNamespace(namespace: string): T[] {
    return this.#byNamespace.find(namespace);
  }

  byIndex(name: string, key: string): T[] {
    const index = this.#indexes.get(name);
    if (!index) throw new TypeError(`There is no index named ${name}`);
    return index.find(key);
  }

  /** Undefined removes the object. */
  set(key: string, object: T | undefined): void {
    const before = this.#objects.get(key);
    for (const index of [this.#byNamespace, ...this.#indexes.values()]) {
      if (before) index.remove(before);
      if (object) index.add(object);
    }
    if (object) this.#objects.set(key, object);
    else this.#objects.delete(key);
  }
}
