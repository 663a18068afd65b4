import { listChanges, readRevisions, type LeaseFilter } from '../../../db/coordination/leases.ts';
import { inSnapshot } from '../../../db/database.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { longPoll } from '../../../platform/hub/long-poll.ts';
import { LIMITS } from '../domain/lease.ts';
import { bookmarkAt, eventOf, type LeaseEvent } from '../domain/watch.ts';
import type { CoordinationHub } from './context.ts';

export interface Watch {
  /** The name of the caller. */
  watcher: string;
  filter: LeaseFilter;
  /** Without one, every Lease comes first. */
  resourceVersion?: string;
  /** Every Lease comes first whatever the version, and then a bookmark that says so. */
  sendsInitialEvents: boolean;
  allowsBookmarks: boolean;
  /** Seconds. */
  duration: number;
  signal: AbortSignal;
}

const TOPIC = 'coordination';
const START = '0';

export function announceChange(hub: CoordinationHub, namespace: string): void {
  hub.hints.send(TOPIC, namespace);
}

/** Yields events in batches, until the time is up, the caller has gone or the hub is stopping. */
export async function* watchLeases(hub: CoordinationHub, watch: Watch): AsyncGenerator<LeaseEvent[]> {
  const open = hub.openWatches;
  const count = (): number => open.get(watch.watcher) ?? 0;
  if (count() >= LIMITS.watches) {
    throw new Problem(429, 'rate_limited', `A caller may have at most ${LIMITS.watches} watches open. Close one.`);
  }
  open.set(watch.watcher, count() + 1);
  try {
    yield* follow(hub, watch);
  } finally {
    if (count() > 1) open.set(watch.watcher, count() - 1);
    else open.delete(watch.watcher);
  }
}

async function* follow(hub: CoordinationHub, watch: Watch): AsyncGenerator<LeaseEvent[]> {
  const { filter, signal, resourceVersion = '', sendsInitialEvents } = watch;
  const deadline = performance.now() + watch.duration * 1000;
  let cursor = sendsInitialEvents || resourceVersion === '' ? START : resourceVersion;
  const look = async (): Promise<LeaseEvent[] | undefined> => {
    const { events, newest } = await eventsSince(hub, filter, cursor);
    cursor = newest;
    return events.length > 0 ? events : undefined;
  };

  if (sendsInitialEvents) yield [...((await look()) ?? []), bookmarkAt(cursor, true)];
  const concerns = (namespace: string): boolean => (filter.namespace ?? namespace) === namespace;
  do {
    const wait = (deadline - performance.now()) / 1000;
    const events = await longPoll(hub, { wakeOn: { [TOPIC]: concerns }, wait, signal, look });
    if (events) yield events;
  } while (performance.now() < deadline && !signal.aborted && !hub.stopping.aborted);
  if (watch.allowsBookmarks) yield [bookmarkAt(cursor)];
}

function eventsSince(
  { db }: CoordinationHub,
  filter: LeaseFilter,
  since: string,
): Promise<{ events: LeaseEvent[]; newest: string }> {
  return inSnapshot(db, async (snapshot) => {
    const { newest, horizon } = await readRevisions(snapshot);
    if (since !== START && (BigInt(since) < BigInt(horizon) || BigInt(since) > BigInt(newest))) {
      const message = `The resourceVersion ${since} is too old, or from another database. List again, and watch from there.`;
      throw new Problem(410, 'version_expired', message);
    }
    const changes = await listChanges(snapshot, filter, since);
    return { events: changes.flatMap((change) => eventOf(change, filter.labels) ?? []), newest };
  });
}
