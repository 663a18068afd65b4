// A lease that begins later gets its device when it is asked for, or is refused then.
import { Problem } from '../../../platform/domain/problem.ts';
import { Calendar } from './calendar.ts';
import { isUngranted, type Lab, type LabLease } from './lab.ts';
import { compareTerms, Offers, type Terms } from './offers.ts';
import { formatMoment } from './times.ts';

export function isScheduled({ beginTime = -Infinity }: LabLease, now: number): boolean {
  return beginTime > now;
}

/** The lease with its reservation. One that has only spot offers, or none, reserves nothing. */
export function reserve(lab: Lab, lease: LabLease, now: number): LabLease {
  const offers = new Offers(lab);
  const firm = offers.to(lease).filter(({ spot }) => !spot);
  const [best] = firm;
  if (!best || !isScheduled(lease, now)) return { ...lease, reserved: undefined };

  const calendar = new Calendar(lab);
  const backlog = backlogOf(lab, offers, { lease, terms: best }, now);
  const freeFrom = (exporter: string): number => calendar.heldUntil(exporter, now) + (backlog.get(exporter) ?? 0);
  const reserved = calendar.place(lease, firm, now, freeFrom);
  if (reserved !== undefined) return { ...lease, reserved };

  const begin = lease.beginTime ?? now;
  const gaps = firm.map(({ exporter: { name } }) => calendar.firstGap(name, Math.max(begin, freeFrom(name)), lease));
  const earliest = formatMoment(Math.ceil(Math.min(...gaps)));
  throw new Problem(
    409,
    'reservation_clash',
    `Every matching exporter is held, reserved or waited for during that time. The earliest free begin is ${earliest}.`,
  );
}

/**
 * How long each exporter will take to serve those who wait already and rank no lower. Without it, a begin time a
 * moment after the holder's end would jump the queue. A waiter's time is spread over the exporters that it may have.
 */
function backlogOf(
  lab: Lab,
  offers: Offers,
  newcomer: { lease: LabLease; terms: Terms },
  now: number,
): Map<string, number> {
  const backlog = new Map<string, number>();
  for (const lease of lab.leases.values()) {
    if (!isUngranted(lease) || lease.reserved !== undefined || isScheduled(lease, now)) continue;
    if (lease.uid === newcomer.lease.uid) continue;
    const ahead = offers.to(lease).filter((offer) => compareTerms(offer, newcomer.terms) <= 0);
    for (const { exporter } of ahead) {
      backlog.set(exporter.name, (backlog.get(exporter.name) ?? 0) + lease.duration / ahead.length);
    }
  }
  return backlog;
}
