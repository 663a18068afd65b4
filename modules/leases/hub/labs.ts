// The one way to read and change a namespace of devices. The database holds the truth; a replica keeps a copy of each
// lab, checks its revision on every use, and reads only what has changed.
import type { Db, Transaction } from '../../../db/database.ts';
import type { Hints } from '../../../db/hints.ts';
import { ensureNamespace, readLab, writeLab, type LabReading, type StoredLab } from '../../../db/leases/labs.ts';
import { Turns } from '../../../db/turns.ts';
import type { Actor } from '../../../generated/models.ts';
import { SYSTEM } from '../../../platform/domain/caller.ts';
import { CLUSTER_TOPIC } from '../../../platform/hub/long-poll.ts';
import { recordChange } from '../../identity/hub/audited.ts';
import type { IdentityHub } from '../../identity/hub/context.ts';
import { noSuchNamespace } from '../domain/access.ts';
import { auditEntriesOf } from '../domain/audit.ts';
import { draftOf, type Draft, type Lab } from '../domain/lab.ts';
import { viewOf, type View } from '../domain/object-views.ts';
import { schedule } from '../domain/schedule.ts';
import type { LeaseSettings, Moment } from '../domain/settings.ts';

/** The key of a hint is the namespace. */
export const LABS_TOPIC = 'labs';
/** A copy is read afresh after this many seconds, in case the database was restored under it. */
const KEEP_FOR = 60;

export interface LabView extends View {
  revision: number;
}

export interface LabChange extends Moment {
  /** For reads and writes besides the lab. */
  tx: Transaction;
  draft: Draft;
  /** This change creates the namespace. */
  isNew: boolean;
}

export interface ChangeRequest {
  namespace: string;
  /** For the audit log. What the scheduler then does is the hub's own doing. */
  actor?: Actor;
  reason?: string;
  /** Creates the namespace if it is missing. */
  creates?: boolean;
}

interface Context {
  db: Db;
  turns: Turns;
  hints: Hints;
  identity: IdentityHub;
  settings: LeaseSettings;
  endpoint: () => string | undefined;
}

export class Labs {
  readonly #context: Context;
  readonly #copies = new Map<string, StoredLab & { readAt: number }>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Throws a 404 for a namespace that does not exist. */
  async read(namespace: string): Promise<LabView> {
    return this.#viewOf(await this.#read(this.#context.db, namespace, false));
  }

  /**
   * Locks the namespace, lets `work` edit a draft of it, runs the scheduler, and commits the difference with its audit
   * entries. `work` makes no network call and never calls `Labs`, and may run more than once. The
   * view's lab has the leases that have just ended.
   */
  async change<T>(
    request: ChangeRequest,
    work: (change: LabChange) => T | Promise<T>,
  ): Promise<{ result: T; view: LabView }> {
    const { turns, hints, identity, settings } = this.#context;
    const { namespace, creates } = request;
    const { result, before, after, lab } = await turns.take(`lab ${namespace}`, async (tx) => {
      if (creates) await ensureNamespace(tx, namespace);
      const before = await this.#read(tx, namespace, true);
      const moment = { now: before.now, upSince: before.upSince, settings };
      // What fell due a moment ago comes first, so that a lease whose time is up cannot be extended.
      const current = (before.dueAt ?? Infinity) <= moment.now ? schedule(before.lab, moment).lab : before.lab;
      const draft = draftOf(current);
      const isNew = draft.namespace.version === 0;
      if (isNew) draft.namespace = { ...draft.namespace, version: 1 };
      const result = await work({ ...moment, tx, draft, isNew });
      const { lab, dueAt } = schedule(draft, moment);
      const after = await writeLab(tx, before, lab, dueAt);
      if (after.revision !== before.revision) {
        await audit(identity, tx, [before.lab, current]);
        await audit(identity, tx, [current, draft], request);
        await audit(identity, tx, [draft, lab]);
      }
      return { result, before, after, lab };
    });
    this.#keep(after, this.#copies.get(namespace)?.readAt ?? before.now);
    if (after.revision !== before.revision) hints.send(LABS_TOPIC, namespace);
    const { cluster } = lab.namespace;
    if (cluster !== undefined && cluster !== before.lab.namespace.cluster) hints.send(CLUSTER_TOPIC, cluster);
    return { result, view: this.#viewOf({ ...before, revision: after.revision, lab }) };
  }

  async #read(db: Db, namespace: string, lock: boolean): Promise<LabReading> {
    const known = this.#copies.get(namespace);
    const reading = await readLab(db, namespace, { known, lock });
    if (!reading) {
      this.#copies.delete(namespace);
      throw noSuchNamespace(namespace);
    }
    const readAt = known?.readAt ?? reading.now;
    if (reading.now - readAt > KEEP_FOR) this.#copies.delete(namespace);
    // A namespace that this transaction has just created may never be committed.
    else if (reading.revision > 0) this.#keep(reading, readAt);
    return reading;
  }

  #keep({ lab, uid, revision, dueAt }: StoredLab, readAt: number): void {
    const known = this.#copies.get(lab.namespace.name);
    if (known?.uid === uid && known.revision > revision) return;
    this.#copies.set(lab.namespace.name, { lab, uid, revision, dueAt, readAt });
  }

  #viewOf({ lab, now, upSince, revision }: LabReading): LabView {
    const { settings, endpoint } = this.#context;
    return Object.assign(viewOf(lab, { now, upSince, settings }, endpoint()), { revision });
  }
}

async function audit(
  identity: IdentityHub,
  tx: Transaction,
  [from, to]: [Lab, Lab],
  by: Pick<ChangeRequest, 'actor' | 'reason'> = {},
): Promise<void> {
  for (const entry of from === to ? [] : auditEntriesOf(from, to)) {
    await recordChange(identity, tx, { ...entry, actor: by.actor ?? SYSTEM.actor, reason: by.reason ?? entry.reason });
  }
}
