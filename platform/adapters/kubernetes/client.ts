import { FIELD_MANAGER } from '../../domain/kubernetes/names.ts';
import type { KubeObject, ObjectName } from '../../domain/kubernetes/objects.ts';
import { hasStatus, KubeError, type Status } from './errors.ts';
import { collectionPath, objectPath, withQuery } from './paths.ts';
import { PODS, type Resource } from './resources.ts';
import type { ApiRequest, Transport } from './transport.ts';

export { hasStatus, KubeError };

/** Small enough that a page of untrimmed pods takes a few megabytes. */
const PAGE_SIZE = 250;

const PATCH_TYPES = {
  merge: 'application/merge-patch+json',
  strategic: 'application/strategic-merge-patch+json',
  json: 'application/json-patch+json',
  apply: 'application/apply-patch+yaml',
};

export interface Selection<T> {
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
  metadataOnly?: boolean;
  /** Drops what is not needed from each object as it arrives. It must keep name, namespace and resourceVersion. */
  trim?: (object: T) => T;
}

export interface WriteOptions {
  subresource?: string;
  dryRun?: boolean;
}

export interface Patch extends WriteOptions {
  type: keyof typeof PATCH_TYPES;
  body: unknown;
  /** With `apply`: takes over fields that another manager owns. */
  force?: boolean;
}

export interface Snapshot<T> {
  items: T[];
  resourceVersion: string;
}

export interface WatchOptions {
  /** The resourceVersion after which changes are wanted. */
  after: string;
  /** Whole seconds until the server ends the watch. One that outlasts them by a quarter has stalled, and fails. */
  seconds: number;
  onAccepted?: () => void;
}

export type WatchEvent<T> = { resourceVersion: string } & (
  { type: 'ADDED' | 'MODIFIED' | 'DELETED'; object: T } | { type: 'BOOKMARK' }
);

interface Page<T> {
  items: T[] | null;
  metadata: { resourceVersion: string; continue?: string };
}

type WatchLine<T> = { type: WatchEvent<T>['type']; object: T } | { type: 'ERROR'; object: Status };

/** The Kubernetes API as plain JSON, so that fields unknown to Allot survive a read and a write. */
export class KubeClient {
  readonly #transport: Transport;
  readonly #fences: readonly AbortSignal[];

  constructor(transport: Transport, fences: readonly AbortSignal[] = []) {
    this.#transport = transport;
    this.#fences = fences;
  }

  get server(): string {
    return this.#transport.server;
  }

  /** A client on the same connections that sends nothing, and aborts what is in flight, once the signal fires. */
  fence(signal: AbortSignal): KubeClient {
    return new KubeClient(this.#transport, [...this.#fences, signal]);
  }

  async get<T extends KubeObject>(resource: Resource<T>, name: ObjectName): Promise<T | undefined> {
    return this.#json<T>({ method: 'GET', path: objectPath(resource, name) }).catch(ignoreNotFound);
  }

  async list<T extends KubeObject>(resource: Resource<T>, selection: Selection<T> = {}): Promise<T[]> {
    return (await this.snapshot(resource, selection)).items;
  }

  /** A consistent list, with the version from which to watch. */
  async snapshot<T extends KubeObject>(resource: Resource<T>, selection: Selection<T> = {}): Promise<Snapshot<T>> {
    const accept = selection.metadataOnly ? acceptAs('PartialObjectMetadataList') : undefined;
    const items: T[] = [];
    let next: string | undefined;
    for (;;) {
      const path = withQuery(selectionPath(resource, selection), { limit: PAGE_SIZE, continue: next });
      const page = await this.#json<Page<T>>({ method: 'GET', path, accept });
      for (const item of page.items ?? []) items.push(asSelected(resource, selection, item));
      next = page.metadata.continue;
      if (!next) return { items, resourceVersion: page.metadata.resourceVersion };
    }
  }

  /** One connection's worth of changes. An Informer is what keeps watching. */
  async *watch<T extends KubeObject>(
    resource: Resource<T>,
    selection: Selection<T>,
    { after, seconds, onAccepted }: WatchOptions,
  ): AsyncGenerator<WatchEvent<T>> {
    const query = { watch: true, allowWatchBookmarks: true, resourceVersion: after, timeoutSeconds: seconds };
    const path = withQuery(selectionPath(resource, selection), query);
    const accept = selection.metadataOnly ? acceptAs('PartialObjectMetadata') : undefined;
    const request = { method: 'GET', path, accept, timeLimit: seconds * 1.25 + 1, onAccepted };

    for await (const line of lines(this.#transport.stream(request, this.#fences))) {
      const { type, object } = parse(line) as WatchLine<T>;
      if (type === 'ERROR')
        throw new KubeError(object.code ?? 500, object.reason ?? 'Unknown', object.message ?? 'The watch failed');
      const resourceVersion = object.metadata.resourceVersion ?? after;
      if (type === 'BOOKMARK') yield { type, resourceVersion };
      else yield { type, resourceVersion, object: asSelected(resource, selection, object) };
    }
  }

  async create<T extends KubeObject>(resource: Resource<T>, object: T, options: WriteOptions = {}): Promise<T> {
    const { subresource } = options;
    const path = subresource
      ? objectPath(resource, object.metadata, subresource)
      : collectionPath(resource, object.metadata.namespace);
    const body = subresource ? object : withKind(resource, object);
    return this.#json({ method: 'POST', path: withQuery(path, { dryRun: dryRunOf(options) }), body });
  }

  async replace<T extends KubeObject>(resource: Resource<T>, object: T): Promise<T> {
    return this.#json({ method: 'PUT', path: objectPath(resource, object.metadata), body: withKind(resource, object) });
  }

  async patch<T extends KubeObject>(resource: Resource<T>, name: ObjectName, patch: Patch): Promise<T> {
    const query = { dryRun: dryRunOf(patch), force: patch.type === 'apply' ? patch.force : undefined };
    const path = withQuery(objectPath(resource, name, patch.subresource), query);
    return this.#json({ method: 'PATCH', path, body: patch.body, contentType: PATCH_TYPES[patch.type] });
  }

  /** An object that is already gone is no error. One that fails a precondition is a 409. */
  async delete(
    resource: Resource,
    name: ObjectName,
    { uid, resourceVersion }: { uid?: string; resourceVersion?: string } = {},
  ): Promise<void> {
    const body = { preconditions: { uid, resourceVersion }, propagationPolicy: 'Background' };
    await this.#json({ method: 'DELETE', path: objectPath(resource, name), body }).catch(ignoreNotFound);
  }

  /** Evicts this very pod, never a successor of the same name. A disruption budget refuses with a 429. */
  async evict({ metadata: { namespace, name, uid } }: KubeObject): Promise<void> {
    if (!uid) throw new TypeError(`The pod ${name} cannot be evicted without its UID`);
    const deleteOptions = { preconditions: { uid } };
    const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { namespace, name }, deleteOptions };
    const path = objectPath(PODS, { namespace, name }, 'eviction');
    await this.#json({ method: 'POST', path, body, waitIfThrottled: false }).catch(ignoreNotFound);
  }

  request<T = unknown>(
    method: string,
    path: string,
    options: Pick<ApiRequest, 'body' | 'contentType'> = {},
  ): Promise<T> {
    return this.#json({ method, path, ...options });
  }

  text(path: string): Promise<string> {
    return this.#text({ method: 'GET', path, accept: '*/*' });
  }

  /** What another client needs to call this API server, for a store behind its service proxy. */
  access(): ReturnType<Transport['access']> {
    return this.#transport.access();
  }

  /** Ends every request, also of the clients that share these connections through `fence`. */
  close(): void {
    this.#transport.close();
  }

  async #json<T>(request: ApiRequest): Promise<T> {
    const path = request.method === 'GET' ? request.path : withQuery(request.path, { fieldManager: FIELD_MANAGER });
    return parse(await this.#text({ ...request, path })) as T;
  }

  async #text(request: ApiRequest): Promise<string> {
    let text = '';
    for await (const chunk of this.#transport.stream(request, this.#fences)) text += chunk;
    return text;
  }
}

/** One shape for an object, whether it was listed (the server then leaves out its kind), watched or written. */
export function asSelected<T extends KubeObject>(resource: Resource<T>, selection: Selection<T>, object: T): T {
  const selected = withKind(resource, selection.metadataOnly ? ({ metadata: object.metadata } as T) : object);
  return selection.trim ? selection.trim(selected) : selected;
}

function withKind<T extends KubeObject>({ apiVersion, kind }: Resource<T>, object: T): T {
  return { apiVersion, kind, ...object };
}

function selectionPath<T extends KubeObject>(resource: Resource<T>, selection: Selection<T>): string {
  const { namespace, labelSelector, fieldSelector } = selection;
  return withQuery(collectionPath(resource, namespace), { labelSelector, fieldSelector });
}

function acceptAs(kind: string): string {
  return `application/json;as=${kind};g=meta.k8s.io;v=v1,application/json`;
}

function dryRunOf({ dryRun }: WriteOptions): string | undefined {
  return dryRun ? 'All' : undefined;
}

function ignoreNotFound(error: unknown): undefined {
  if (!hasStatus(error, 404)) throw error;
  return undefined;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new KubeError(0, 'Network', 'The answer is not JSON. Is the server in the kubeconfig an API server?');
  }
}

/** An unfinished last line is dropped: the next watch delivers that event again. */
async function* lines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of chunks) {
    const parts = (unfinished + chunk).split('\n');
    unfinished = parts.pop() ?? '';
    yield* parts.filter(Boolean);
  }
}
