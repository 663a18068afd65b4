// Where a waiter stands and why. It is worked out when it is read, so a grant does not rewrite everybody behind it.
import { getOrCreate } from '../../../platform/domain/collections.ts';
import { countOf } from '../../../platform/domain/text.ts';
import { Calendar, spanOf } from './calendar.ts';
import { isOnline, isReady } from './exporter-state.ts';
import { isUngranted, type Lab, type LabLease } from './lab.ts';
import { compareTerms, Offers, type Offer } from './offers.ts';
import { isScheduled } from './reserve.ts';
import { isWithheld } from './round.ts';
import { formatMoment } from './times.ts';

export interface Wait {
  reason: 'Scheduled' | 'Offline' | 'NotAvailable' | 'NotReady';
  message: string;
  /** Absent for a lease that begins later. */
  position?: number;
}

interface InLine {
  lease: LabLease;
  offers: readonly Offer[];
  best: Offer;
}

export class Queue {
  readonly offers: Offers;
  readonly calendar: Calendar;
  readonly #lab: Lab;
  readonly #now: number;
  #line: InLine[] | undefined;
  readonly #positions = new Map<readonly Offer[], Map<string, number>>();

  constructor(lab: Lab, now: number) {
    this.#lab = lab;
    this.#now = now;
    this.offers = new Offers(lab);
    this.calendar = new Calendar(lab);
  }

  /** For a lease that has not been granted. */
  waitOf(lease: LabLease): Wait {
    if (isScheduled(lease, this.#now)) {
      const kept =
        lease.reserved === undefined ? 'No exporter is reserved' : `The exporter ${lease.reserved} is reserved`;
      return { reason: 'Scheduled', message: `It begins at ${formatMoment(lease.beginTime ?? 0)}. ${kept} for it.` };
    }
    const offers = this.offers.to(lease);
    const positions = getOrCreate(this.#positions, offers, () => this.#rank(offers));
    const position = positions.get(lease.uid) ?? positions.size + 1;
    const { reason, message } = this.#obstacleOf(lease, offers);
    return {
      reason,
      position,
      message: `Place ${position} of ${Math.max(position, positions.size)} in the queue. ${message}`,
    };
  }

  /** The place of everybody who wants one of these exporters. */
  #rank(offers: readonly Offer[]): Map<string, number> {
    const wanted = new Set(offers.map(({ exporter }) => exporter));
    const competes = new Map<readonly Offer[], boolean>();
    const rivals = this.#everybody().filter((rival) =>
      getOrCreate(competes, rival.offers, () => rival.offers.some(({ exporter }) => wanted.has(exporter))),
    );
    return new Map(rivals.map(({ lease }, index) => [lease.uid, index + 1]));
  }

  #everybody(): InLine[] {
    const lane = ({ lease }: InLine): number => Number(lease.reserved === undefined);
    return (this.#line ??= [...this.#lab.leases.values()]
      .filter((lease) => isUngranted(lease) && !isScheduled(lease, this.#now))
      .flatMap((lease) => {
        const offers = this.offers.to(lease);
        return offers[0] ? [{ lease, offers, best: offers[0] }] : [];
      })
      .sort((a, b) => lane(a) - lane(b) || compareTerms(a.best, b.best) || a.lease.arrival - b.lease.arrival));
  }

  #obstacleOf(lease: LabLease, offers: readonly Offer[]): Wait {
    const now = this.#now;
    const online = offers.map(({ exporter }) => exporter).filter(isOnline);
    if (online.length === 0) return { reason: 'Offline', message: 'No matching exporter is online.' };

    const unheld = online.filter(({ name }) => !this.calendar.holders.has(name));
    const unreserved = unheld.filter(({ name }) => !this.calendar.clash(name, spanOf(lease, now), lease));
    const withheld = unreserved.filter((exporter) => isWithheld(exporter, lease, now));
    const counts = {
      leased: online.length - unheld.length,
      'reserved before this lease would end': unheld.length - unreserved.length,
      'set aside after failing hooks': withheld.length,
      'not ready yet': unreserved.filter((one) => !isReady(one, now) && !withheld.includes(one)).length,
      offline: offers.length - online.length,
    };
    const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? [`${count} ${what}`] : []));
    const message = `Of ${countOf(offers.length, 'matching exporter')}: ${parts.join(', ') || 'one is being granted'}.`;
    return { reason: unreserved.length > 0 ? 'NotReady' : 'NotAvailable', message };
  }
}
