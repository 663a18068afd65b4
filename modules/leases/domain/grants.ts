// Gives free exporters to waiters: reservations first, then by terms, then by arrival.
import { getOrCreate } from '../../../platform/domain/collections.ts';
import { spanOf } from './calendar.ts';
import { isReady } from './exporter-state.ts';
import { put, type GrantedLease, type LabLease } from './lab.ts';
import { compareTerms, type Offer } from './offers.ts';
import { isScheduled } from './reserve.ts';
import { isWithheld, type Round, type Waiter } from './round.ts';

interface Pair {
  lease: LabLease;
  offer: Offer;
  /** A reservation's own exporter, any other for a reservation, or the queue. */
  lane: 0 | 1 | 2;
}

/** Returns those who still wait. */
export function grantFreeExporters(round: Round, waiters: readonly Waiter[]): readonly Waiter[] {
  const { draft, calendar, now } = round;
  const free = new Set<string>();
  for (const exporter of draft.exporters.values()) {
    if (!calendar.holders.has(exporter.name) && isReady(exporter, now)) free.add(exporter.name);
  }

  const granted = new Set<LabLease>();
  // A reservation that is served elsewhere frees its own exporter, for which earlier pairs were then wrongly passed over.
  for (let isOpen = free.size > 0; isOpen;) {
    isOpen = false;
    for (const { lease, offer } of pairsOf(waiters, free, now)) {
      const { exporter } = offer;
      if (granted.has(lease) || !free.has(exporter.name) || isWithheld(exporter, lease, now)) continue;
      if (calendar.clash(exporter.name, spanOf(lease, now), lease)) continue;
      grant(round, lease, offer);
      granted.add(lease);
      free.delete(exporter.name);
      isOpen = lease.reserved !== undefined && lease.reserved !== exporter.name;
      if (isOpen || free.size === 0) break;
    }
  }
  return granted.size === 0 ? waiters : waiters.filter(({ lease }) => !granted.has(lease));
}

/** The sort is stable, so a lease's equal offers stay in the order of their names. */
function pairsOf(waiters: readonly Waiter[], free: ReadonlySet<string>, now: number): Pair[] {
  const freeOffers = new Map<readonly Offer[], Offer[]>();
  const pairs: Pair[] = [];
  for (const { lease, offers } of waiters) {
    if (isScheduled(lease, now)) continue;
    for (const offer of getOrCreate(freeOffers, offers, () =>
      offers.filter(({ exporter }) => free.has(exporter.name)),
    )) {
      if (lease.reserved === undefined) pairs.push({ lease, offer, lane: 2 });
      else if (!offer.spot) pairs.push({ lease, offer, lane: lease.reserved === offer.exporter.name ? 0 : 1 });
    }
  }
  return pairs.sort((a, b) => a.lane - b.lane || compareTerms(a.offer, b.offer) || a.lease.arrival - b.lease.arrival);
}

function grant({ draft, calendar, now }: Round, lease: LabLease, { exporter, priority, spot }: Offer): void {
  const team = draft.clients.get(lease.client)?.team ?? draft.namespace.team;
  const holder: GrantedLease = {
    ...lease,
    reserved: undefined,
    exporter: exporter.name,
    grantedAt: now,
    priority,
    spot,
    team,
  };
  calendar.cancel(lease);
  calendar.holders.set(exporter.name, holder);
  put(draft.leases, holder);
}
