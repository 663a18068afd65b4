// What time does to leases. Every replica runs it; the namespace's lock makes it harmless to do a thing twice.
import { beat, BEAT_EVERY } from '../../db/leases/clock.ts';
import { listOrphanedStreams, markSeen } from '../../db/leases/liveness.ts';
import { listPulses } from '../../db/leases/namespaces.ts';
import { groupBy } from '../../domain/collections.ts';
import { streamClosed } from '../../domain/leases/exporter-state.ts';
import { put } from '../../domain/leases/lab.ts';
import type { Hub } from '../hub.ts';
import { storeActivity } from './activity.ts';
import { leaseRuntimeOf } from './runtime.ts';

/** Seconds. Grants and releases do not wait for a pass: only what falls due does. */
export const PASS_EVERY = 0.5;
const VOUCH_EVERY = 10;
const ORPHANED_AFTER = 45;

export class LeaseKeeper {
  readonly #hub: Hub;
  #beatAt: number | undefined;
  #vouchedAt = -Infinity;

  constructor(hub: Hub) {
    this.#hub = hub;
  }

  async pass(): Promise<void> {
    const { db } = this.#hub;
    const { labs, followers } = leaseRuntimeOf(this.#hub);
    const pulses = await listPulses(db);
    followers.catchUp(new Map(pulses.map(({ name, revision }) => [name, revision])));
    if (pulses.length === 0) return;

    const [time, isFirst] = [performance.now() / 1000, this.#beatAt === undefined];
    if (time - (this.#beatAt ?? -Infinity) >= BEAT_EVERY) {
      await beat(db, { isFirst });
      this.#beatAt = time;
    }
    const steps: (() => Promise<unknown>)[] = [() => storeActivity(this.#hub)];
    if (time - this.#vouchedAt >= VOUCH_EVERY) steps.push(() => this.#vouch(time));
    // After a start, the flags may have changed what is due when.
    for (const { name, isDue } of pulses)
      if (isDue || isFirst) steps.push(() => labs.change({ namespace: name }, () => undefined));

    // Trouble in one namespace must not stop the clock in the others.
    const errors: unknown[] = [];
    for (const step of steps) await step().catch((error: unknown) => errors.push(error));
    if (errors.length > 0) throw errors[0];
  }

  async #vouch(time: number): Promise<void> {
    const { db } = this.#hub;
    const { labs, streams } = leaseRuntimeOf(this.#hub);
    await markSeen(db, 'stream', [...streams]);
    this.#vouchedAt = time;
    for (const [namespace, orphans] of groupBy(await listOrphanedStreams(db, ORPHANED_AFTER), (one) => one.namespace)) {
      await labs.change({ namespace }, ({ draft, now }) => {
        for (const { name, stream } of orphans) {
          const exporter = draft.exporters.get(name);
          if (exporter) put(draft.exporters, streamClosed(exporter, stream, now));
        }
      });
    }
  }
}
