// Who has which exporter when: holders now, and reservations later.
import { getOrCreate } from '../../../platform/domain/collections.ts';
import { expiryOf } from './deadlines.ts';
import { isWorking } from './exporter-state.ts';
import { holdersOf, type GrantedLease, type Lab, type LabLease } from './lab.ts';
import type { Offer } from './offers.ts';
import { endOf } from './times.ts';

export interface Span {
  from: number;
  to: number;
}

interface Reservation extends Span {
  lease: LabLease;
}

/** The time that an ungranted lease would take if it got a device as soon as it may. */
export function spanOf(lease: LabLease, now: number): Span {
  return { from: Math.max(now, lease.beginTime ?? now), to: endOf(lease, now) };
}

export class Calendar {
  readonly holders: Map<string, GrantedLease>;
  readonly #reservations = new Map<string, Reservation[]>();

  constructor(lab: Lab) {
    this.holders = holdersOf(lab);
    for (const lease of lab.leases.values()) this.book(lease);
  }

  book(lease: LabLease): void {
    const { reserved, beginTime } = lease;
    if (reserved === undefined || beginTime === undefined) return;
    getOrCreate(this.#reservations, reserved, () => []).push({ lease, from: beginTime, to: endOf(lease, beginTime) });
  }

  cancel({ reserved, uid }: LabLease): void {
    if (reserved === undefined) return;
    const others = this.#reservations.get(reserved)?.filter(({ lease }) => lease.uid !== uid);
    this.#reservations.set(reserved, others ?? []);
  }

  /** The first of other leases' reservations that is in the way. */
  clash(exporter: string, { from, to }: Span, { uid }: LabLease): Reservation | undefined {
    return this.#reservations
      .get(exporter)
      ?.filter((one) => one.lease.uid !== uid && one.from < to && from < one.to)
      .sort((a, b) => a.from - b.from)[0];
  }

  /** A spot lease does not count: it makes way. */
  heldUntil(exporter: string, now: number): number {
    const holder = this.holders.get(exporter);
    return holder && !holder.spot ? expiryOf(holder) : now;
  }

  /** The earliest time from `from` at which the exporter has room for the lease. */
  firstGap(exporter: string, from: number, lease: LabLease): number {
    const length = endOf(lease, from) - (lease.beginTime ?? from);
    for (let start = from; ;) {
      const clash = this.clash(exporter, { from: start, to: start + length }, lease);
      if (!clash) return start;
      start = clash.to;
    }
  }

  /** The best exporter that can be kept free for a lease. `freeFrom` says from when each could be had at all. */
  place(
    lease: LabLease,
    offers: readonly Offer[],
    now: number,
    freeFrom = this.heldUntil.bind(this),
  ): string | undefined {
    const span = spanOf(lease, now);
    const fitting = offers
      .filter(({ spot }) => !spot)
      .map(({ exporter }) => exporter)
      .filter(({ name }) => freeFrom(name, now) <= span.from && !this.clash(name, span, lease));
    return (fitting.find((exporter) => isWorking(exporter, now)) ?? fitting[0])?.name;
  }
}
