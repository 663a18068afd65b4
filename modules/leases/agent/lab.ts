// One bound namespace: reports what the cluster has changed, and learns what the hub has.
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { LabKind } from '../../../generated/models.ts';
import { HubError, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { hasStatus, type KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { backoffDelay, monotonicNow, onAbort, pause } from '../../../platform/adapters/waiting.ts';
import { NeedsCheck } from '../../../platform/agent/needs.ts';
import { setFinalizer } from '../../../platform/agent/writes.ts';
import { inBatches } from '../../../platform/domain/collections.ts';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { FINALIZER } from '../domain/cluster/objects.ts';
import {
  compareItems,
  newsOf,
  refOf,
  reportOf,
  standInFor,
  type Item,
  type Subject,
} from '../domain/cluster/reports.ts';
import type { Refusal } from '../domain/cluster/statuses.ts';
import { publishAuthority } from './authority.ts';
import { HubLab, keyOf, type EntryName } from './hub-lab.ts';
import { LabView } from './lab-view.ts';
import { NEEDS_IN_LAB } from './permissions.ts';

const BATCH_SIZE = 250;
const WRITES_AT_ONCE = 8;
/** Seconds between syncs when nothing wakes it: `lastSeen` and some conditions change with time alone. */
const SYNC_EVERY = 60;
const LEAST_PAUSE = 0.05;

export interface LabOptions {
  /** It stops working when the signal fires. */
  client: KubeClient;
  hub: HubClient;
  cluster: string;
  namespace: string;
  /** The longest wait after a failure, in seconds. */
  retryEvery: number;
  /** Of the database that the agent follows. */
  epoch: () => string | undefined;
  onChange: (entry: EntryName) => void;
  log: Logger;
  signal: AbortSignal;
}

/** What the hub said to the last report of an object. */
interface Answer {
  item: string;
  refusal?: Refusal;
  /** It broke the contract, so it is not sent again until it changes. */
  isMalformed?: boolean;
}

export class Lab {
  /** The Events that exist already, by the version of the object that they are about. */
  readonly warnings = new WeakMap<KubeObject, string[]>();
  readonly client: KubeClient;
  readonly signal: AbortSignal;
  readonly view: LabView;
  readonly hub: HubLab;
  readonly #options: LabOptions;
  readonly #answers = new Map<string, Answer>();
  #woken = new AbortController();
  #wasTrusted?: boolean;

  constructor(options: LabOptions) {
    const { client, hub, cluster, namespace, log, signal } = options;
    this.#options = options;
    this.client = client;
    this.signal = signal;
    this.view = new LabView(client, namespace, log);
    this.hub = new HubLab(hub, { cluster, namespace });
  }

  /** False while the hub has a database that nobody has confirmed. Nothing is then deleted or overwritten. */
  get isTrusted(): boolean {
    const { lastSync } = this.hub;
    return lastSync !== undefined && (lastSync.epochConfirmed || lastSync.epoch === this.#options.epoch());
  }

  subjectOf(kind: LabKind, name: string): Subject | undefined {
    const object = this.view.get(kind, name);
    return object && { kind, object, secret: this.view.secretOf(kind, name), entry: this.hub.get(kind, name) };
  }

  /** Undefined while the hub has yet to hear of the object as it is. It is then sent, and announced again. */
  answerTo(subject: Subject): { refusal?: Refusal } | undefined {
    const key = keyOf({ kind: subject.kind, name: subject.object.metadata.name });
    const [news, answer] = [newsOf(subject), this.#answers.get(key)];
    // The hub notes an edit to a lease even when it refuses it, so that refusal comes without news.
    if (!news) return (subject.kind === 'leases' ? answer : undefined) ?? {};
    if (answer?.item === JSON.stringify(news)) return answer;
    this.wake();
    return undefined;
  }

  wake(): void {
    this.#woken.abort();
  }

  /** Until the signal fires. */
  async run(): Promise<void> {
    const { signal, log, onChange } = this.#options;
    onAbort(signal, this.wake.bind(this));
    await this.#keepTrying('watch the namespace', () => this.#follow());
    this.view.onChange((kind, name) => {
      onChange({ kind, name });
    });
    this.view.authority.onChange(this.wake.bind(this));
    if (!signal.aborted) log.info('connecting the namespace to the hub');
    while (!signal.aborted) {
      const woken = (this.#woken = new AbortController());
      const began = monotonicNow();
      await this.#keepTrying('sync the namespace', () => this.#sync());
      // A busy lab then takes at most half of the time of one of the hub's cores.
      await pause(Math.min(Math.max(monotonicNow() - began, LEAST_PAUSE), 1), signal);
      await pause(SYNC_EVERY, woken.signal);
    }
  }

  async #follow(): Promise<void> {
    const missing = await new NeedsCheck(this.client, NEEDS_IN_LAB, this.view.namespace).missing();
    if (missing) throw new Error(missing);
    await this.view.start(this.signal);
  }

  async #sync(): Promise<void> {
    if (!this.view.healthy) throw new Error('A watch does not follow the cluster.');
    if (!this.hub.lastSync) await this.#send([]);
    const leases = this.#news(['leases']);
    if (leases.some((item) => this.#isFirstReport(item))) await this.view.catchUpWithDefinitions();
    const definitions = this.#news(['policies', 'clients', 'exporters']);
    const items = await this.#guarded([...definitions, ...this.#missing(), ...leases].sort(compareItems));
    for (const batch of items.length > 0 ? inBatches(items, BATCH_SIZE) : [[]]) await this.#send(batch);

    if (this.isTrusted !== this.#wasTrusted) for (const name of this.#names()) this.#options.onChange(name);
    this.#wasTrusted = this.isTrusted;
    await publishAuthority(this, this.#options.log);
  }

  #isFirstReport(item: Item): boolean {
    const ref = refOf(item);
    return (
      !this.#answers.has(keyOf(ref)) &&
      item.list === 'leases' &&
      this.hub.get(ref.kind, ref.name)?.clusterUid !== ref.uid
    );
  }

  #names(kinds: readonly LabKind[] = LabKind): EntryName[] {
    return kinds.flatMap((kind) => this.view.objects[kind].list().map(({ metadata: { name } }) => ({ kind, name })));
  }

  /** What was refused is sent again, since the reason may have gone. */
  #news(kinds: LabKind[]): Item[] {
    return this.#names(kinds).flatMap(({ kind, name }) => {
      const subject = this.subjectOf(kind, name);
      const item = subject && newsOf(subject);
      const answer = this.#answers.get(keyOf({ kind, name }));
      return item && !(answer?.isMalformed && answer.item === JSON.stringify(item)) ? [item] : [];
    });
  }

  #missing(): Item[] {
    return this.hub.live().flatMap(({ kind, object: { metadata, origin }, clusterUid: uid }): Item[] => {
      const isMissing = kind !== 'leases' && origin === 'cluster' && !this.view.get(kind, metadata.name);
      return isMissing && uid ? [{ list: 'missing', value: { kind, name: metadata.name, uid } }] : [];
    });
  }

  /** The hub hears of an object only once its deletion cannot go unnoticed. */
  async #guarded(items: Item[]): Promise<Item[]> {
    const kept = await pLimit(WRITES_AT_ONCE).map(items, async (item) => {
      if (item.list === 'removed' || item.list === 'missing') return [item];
      const { kind, name, uid } = refOf(item);
      const object = this.view.get(kind, name);
      if (object?.metadata.uid !== uid || object.metadata.deletionTimestamp) return [];
      await setFinalizer(this.client, this.view.objects[kind], object, { name: FINALIZER, present: true }).catch(
        (error: unknown) => {
          // An object that admission control has frozen must not hold up the namespace.
          if (!hasStatus(error, 400, 403, 422)) throw error;
          this.#options.log.warn({ kind, name, error: error.message }, 'cannot add the finalizer');
        },
      );
      return [item];
    });
    return kept.flat();
  }

  /** The hub refuses a whole report for one item that breaks the contract, so such a report is halved. */
  async #send(items: Item[]): Promise<void> {
    try {
      const { outcomes, changed } = await this.hub.sync(reportOf(items), this.signal);
      const refusals = new Map(outcomes.filter(({ result }) => result === 'refused').map((one) => [one.uid, one]));
      for (const item of items) this.#note(item, { refusal: refusals.get(refOf(item).uid) });
      for (const name of changed) this.#options.onChange(name);
    } catch (error) {
      const [first, second] = items;
      if (!first || !(error instanceof HubError) || !error.code || ![400, 413].includes(error.status)) throw error;
      if (second) for (const half of inBatches(items, Math.ceil(items.length / 2))) await this.#send(half);
      else await this.#refuseMalformed(first, { code: error.code, message: error.detail });
    }
  }

  async #refuseMalformed(item: Item, refusal: Answer['refusal']): Promise<void> {
    const { kind, name } = refOf(item);
    const standIn = standInFor(item, this.subjectOf(kind, name)?.entry);
    if (standIn) await this.hub.sync(reportOf([standIn]), this.signal);
    this.#note(item, { refusal, isMalformed: true });
  }

  #note(item: Item, answer: Omit<Answer, 'item'>): void {
    const ref = refOf(item);
    if (item.list === 'missing')
      this.#options.log.warn(ref, 'an object is gone without a deletion, so the hub keeps it as its own');
    const subject = this.subjectOf(ref.kind, ref.name);
    // An answer is kept only while it is needed, or it would pass for that of a later report with the same words.
    if (subject && (answer.refusal ?? newsOf(subject)))
      this.#answers.set(keyOf(ref), { item: JSON.stringify(item), ...answer });
    else this.forget(ref);
    this.#options.onChange(ref);
  }

  forget(name: EntryName): void {
    this.#answers.delete(keyOf(name));
  }

  /** A failure is logged when it is new. A conflict only means that a cache was a moment behind. */
  async #keepTrying(job: string, work: () => Promise<void>): Promise<void> {
    const { signal, log, retryEvery } = this.#options;
    const isStopped = (): boolean => signal.aborted;
    let complaint: string | undefined;
    for (let failures = 1; !isStopped(); failures++) {
      try {
        await work();
        return;
      } catch (error) {
        const isNews = !isStopped() && !hasStatus(error, 404, 409) && complaint !== messageOf(error);
        if (isNews) log.warn({ error: messageOf(error) }, `cannot ${job}`);
        complaint = messageOf(error);
        await pause(backoffDelay({ first: LEAST_PAUSE, longest: retryEvery }, failures), signal);
      }
    }
  }
}
