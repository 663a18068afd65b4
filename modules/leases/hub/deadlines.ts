// What time does to leases. Every replica runs it; the namespace's lock makes it harmless to do a thing twice.
import { beat, BEAT_EVERY, listOrphanedStreams, markSeen } from '../../../db/leases/liveness.ts';
import { listPulses } from '../../../db/leases/namespaces.ts';
import { Lanes } from '../../../platform/hub/lanes.ts';
import { streamClosed } from '../domain/exporter-state.ts';
import { put } from '../domain/lab.ts';
import { storeActivity } from './activity.ts';
import type { LeasesHub } from './context.ts';

/** Seconds. Grants and releases do not wait for a pass: only what falls due does. */
export const PASS_EVERY = 0.5;
const VOUCH_EVERY = 10;
const ORPHANED_AFTER = 45;

export class Deadlines {
  readonly #hub: LeasesHub;
  readonly #lanes: Lanes;
  /** Namespaces to schedule whether or not they are due: after a start, the flags may have changed what is due when. */
  #unscheduled: Set<string> | undefined;
  #beatAt: number | undefined;
  #vouchedAt = -Infinity;

  constructor(hub: LeasesHub) {
    this.#hub = hub;
    const onError = (err: unknown, namespace: string): void => {
      hub.log.error({ err, namespace }, 'background work failed and will be tried again');
    };
    this.#lanes = new Lanes({ atOnce: 2, slowAfter: 0.1, onError });
  }

  /** Starts the work of each namespace, and does not wait for it. */
  async pass(): Promise<void> {
    const { db } = this.#hub;
    const { watchers, streams, uses } = this.#hub;
    const pulses = await listPulses(db);
    watchers.catchUp(new Map(pulses.map(({ name, revision }) => [name, revision])));
    if (pulses.length === 0) return;

    const [time, isFirst] = [performance.now() / 1000, this.#beatAt === undefined];
    if (time - (this.#beatAt ?? -Infinity) >= BEAT_EVERY) {
      await beat(db, { isFirst });
      this.#beatAt = time;
    }
    const orphaned = new Set<string>();
    if (time - this.#vouchedAt >= VOUCH_EVERY) {
      await markSeen(db, 'stream', [...streams]);
      this.#vouchedAt = time;
      for (const { namespace } of await listOrphanedStreams(db, ORPHANED_AFTER)) orphaned.add(namespace);
    }

    const unscheduled = (this.#unscheduled ??= new Set(pulses.map(({ name }) => name)));
    const due = new Set(pulses.filter(({ name, isDue }) => isDue || unscheduled.has(name)).map(({ name }) => name));
    const inUse = new Set([...uses].map(({ namespace }) => namespace));
    for (const namespace of new Set([...due, ...orphaned, ...inUse])) {
      this.#lanes.start(namespace, async () => {
        if (inUse.has(namespace)) await storeActivity(this.#hub, namespace);
        if (due.has(namespace) || orphaned.has(namespace)) await this.#schedule(namespace, orphaned.has(namespace));
        unscheduled.delete(namespace);
      });
    }
  }

  settled(): Promise<void> {
    return this.#lanes.settled();
  }

  async #schedule(namespace: string, hasOrphans: boolean): Promise<void> {
    await this.#hub.labs.change({ namespace }, async ({ tx, draft, now }) => {
      // Read again under the lock, since their replica may have come back in the meantime.
      for (const orphan of hasOrphans ? await listOrphanedStreams(tx, ORPHANED_AFTER) : []) {
        const exporter = orphan.namespace === namespace && draft.exporters.get(orphan.name);
        if (exporter) put(draft.exporters, streamClosed(exporter, orphan.stream, now));
      }
    });
  }
}
