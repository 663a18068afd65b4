import type { CredentialRequest, LabEntry, LabKind, LabReport, LabState } from '../../../generated/models.ts';
import { bodyOf, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { allPages } from '../../../platform/adapters/hub/paging.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';

export interface EntryName {
  kind: LabKind;
  name: string;
}

type Entries = Map<string, LabEntry>;

/** One namespace as the hub last showed it. Calls to `sync` must not overlap, so that it never goes back in time. */
export class HubLab {
  readonly #hub: HubClient;
  readonly #path: { cluster: string; namespace: string };
  #live: Entries = new Map();
  #ended: Entries = new Map();
  /** Undefined until the hub has answered. */
  lastSync?: Pick<LabState, 'epoch' | 'epochConfirmed' | 'revision' | 'ca'>;

  constructor(hub: HubClient, path: { cluster: string; namespace: string }) {
    this.#hub = hub;
    this.#path = path;
  }

  get(kind: LabKind, name: string): LabEntry | undefined {
    const key = keyOf({ kind, name });
    return this.#live.get(key) ?? this.#ended.get(key);
  }

  live(): LabEntry[] {
    return [...this.#live.values()];
  }

  /** `changed` names the entries that are new, different or gone. */
  async sync(body: LabReport, signal: AbortSignal): Promise<Pick<LabState, 'outcomes'> & { changed: EntryName[] }> {
    const params = { path: this.#path };
    const state = await bodyOf(
      this.#hub.POST('/v1/clusters/{cluster}/lease-namespaces/{namespace}/sync', { params, body, signal }),
    );
    const { epoch, epochConfirmed, revision, ca, outcomes, endedCount } = state;
    const live = byKey(state.live);
    let ended = new Map([...(epoch === this.lastSync?.epoch ? this.#ended : []), ...byKey(state.lastEnded)]);
    // A name that is used again takes its earlier lease off the hub's lists.
    for (const [key, { object }] of live)
      if (ended.get(key)?.object.metadata.uid !== object.metadata.uid) ended.delete(key);
    // More have ended than one reply holds, or the hub has pruned some.
    const isLost = (key: string): boolean => key.startsWith('leases/') && !live.has(key) && !ended.has(key);
    if (ended.size !== endedCount || [...this.#live.keys()].some(isLost)) ended = await this.#readHistory(signal);

    const changed = [...changesOf(this.#live, live), ...changesOf(this.#ended, ended)];
    [this.#live, this.#ended, this.lastSync] = [live, ended, { epoch, epochConfirmed, revision, ca }];
    return { outcomes, changed };
  }

  async tokenFor(body: CredentialRequest, signal: AbortSignal): Promise<string> {
    const params = { path: this.#path };
    const call = this.#hub.POST('/v1/clusters/{cluster}/lease-namespaces/{namespace}/credentials', {
      params,
      body,
      signal,
    });
    return (await bodyOf(call)).token;
  }

  async #readHistory(signal: AbortSignal): Promise<Entries> {
    const entries = await allPages((query) => {
      const params = { path: this.#path, query };
      return bodyOf(this.#hub.GET('/v1/clusters/{cluster}/lease-namespaces/{namespace}/history', { params, signal }));
    });
    return byKey(entries);
  }
}

export function keyOf({ kind, name }: EntryName): string {
  return `${kind}/${name}`;
}

function nameOf({ kind, object }: LabEntry): EntryName {
  return { kind, name: object.metadata.name };
}

function byKey(entries: LabEntry[]): Entries {
  return new Map(entries.map((entry) => [keyOf(nameOf(entry)), entry]));
}

function changesOf(before: Entries, after: Entries): EntryName[] {
  const gone = [...before].filter(([key]) => !after.has(key));
  const different = [...after].filter(
    ([key, entry]) => entry !== before.get(key) && !isSameJson(entry, before.get(key)),
  );
  return [...gone, ...different].map(([, entry]) => nameOf(entry));
}
