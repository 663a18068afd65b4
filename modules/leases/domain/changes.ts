// What an owner can do to a lease. Each change is checked against the policies as they are now.
import { unique } from '../../../platform/domain/collections.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { Calendar } from './calendar.ts';
import { expiryOf } from './deadlines.ts';
import { ended, isHolding, type GrantedLease, type Lab, type LabExporter, type LabLease } from './lab.ts';
import { find } from './objects.ts';
import { Offers, type Terms } from './offers.ts';
import { reserve } from './reserve.ts';
import { changeTimes, formatMoment, invalidTimes, requireEndAhead, type RequestedTimes } from './times.ts';

const MOST_SHARERS = 10;

export interface LeaseChange extends RequestedTimes {
  extendBy?: number;
  /** The new owner. */
  client?: string;
  sharedWith?: string[];
  addSharedWith?: string[];
  removeSharedWith?: string[];
}

/** Returns the same lease when nothing changes. */
export function changeLease(lab: Lab, lease: LabLease, change: LeaseChange, now: number): LabLease {
  const { client = lease.client, addSharedWith = [], removeSharedWith = [] } = change;
  const owned = client === lease.client ? lease : withOwner(lab, lease, client);
  const timed = withTimes(lab, owned, change, now);
  const sharers = [...(change.sharedWith ?? timed.sharedWith), ...addSharedWith];
  const next = withSharers(
    lab,
    timed,
    sharers.filter((name) => !removeSharedWith.includes(name)),
  );
  const isSame = timed === lease && next.sharedWith.join() === lease.sharedWith.join();
  return isSame ? lease : { ...next, version: lease.version + 1 };
}

export function release(lease: LabLease, by: string, now: number): LabLease {
  const message = `${isHolding(lease) ? 'Released' : 'Withdrawn'} by ${by}.`;
  return { ...ended(lease, { reason: 'Released', message }, now), version: lease.version + 1 };
}

/** Those who were on the list already are not checked again: `sharersOf` leaves out whom a policy no longer admits. */
export function withSharers(lab: Lab, lease: LabLease, names: readonly string[]): LabLease {
  const sharedWith = unique(names);
  if (sharedWith.length > MOST_SHARERS) throw invalidSharing(`A lease is shared with at most ${MOST_SHARERS} clients.`);
  if (sharedWith.includes(lease.client)) throw invalidSharing(`${lease.client} owns the lease. Share it with others.`);
  for (const name of sharedWith.filter((one) => !lease.sharedWith.includes(one))) {
    if (!lab.clients.has(name)) throw invalidSharing(`There is no client ${name.slice(0, 253)} to share with.`);
    if (isHolding(lease)) requireTerms(lab, exporterOf(lab, lease), { client: name, duration: 0, firm: false });
  }
  return { ...lease, sharedWith };
}

/** Who may connect besides the owner. */
export function sharersOf(lab: Lab, lease: LabLease, offers = new Offers(lab)): string[] {
  if (lease.endedAt !== undefined) return [];
  const exporter = lab.exporters.get(lease.exporter ?? '');
  return lease.sharedWith.filter((name) => (exporter ? offers.termsFor(name, exporter) : lab.clients.has(name)));
}

function withOwner(lab: Lab, lease: LabLease, client: string): LabLease {
  if (!isHolding(lease)) throw new Problem(409, 'not_granted', 'Only a granted lease can be transferred.');
  find(lab, 'clients', client);
  const terms = requireTerms(lab, exporterOf(lab, lease), { client, duration: lease.duration, firm: false });
  const next = { ...lease, ...terms, client, sharedWith: [], preemptAt: terms.spot ? lease.preemptAt : undefined };
  // A spot lease may reach into a reservation, since it makes way. This one no longer would.
  if (lease.spot && !terms.spot) requireNoClash(lab, next);
  return next;
}

function withTimes(lab: Lab, lease: LabLease, change: LeaseChange, now: number): LabLease {
  const { extendBy, beginTime, endTime } = change;
  if (extendBy !== undefined && (change.duration ?? endTime) !== undefined) {
    throw invalidTimes('Give extendBy, or a new duration or endTime, and not both.');
  }
  const duration = extendBy === undefined ? change.duration : lease.duration + extendBy;
  if ((duration ?? beginTime ?? endTime) === undefined) return lease;
  const times = changeTimes(lease, { duration, beginTime, endTime });
  if (times.duration === lease.duration && times.beginTime === lease.beginTime && times.endTime === lease.endTime)
    return lease;

  const next = { ...lease, ...times };
  if (!isHolding(next)) return rescheduled(lab, next, now);
  // One that is shortened into the past was in use until now.
  if (times.duration <= lease.duration) return expiryOf(next) < now ? { ...next, activeAt: now } : next;
  requireTerms(lab, exporterOf(lab, next), { client: next.client, duration: next.duration, firm: !next.spot });
  if (!next.spot) requireNoClash(lab, next);
  return next;
}

function rescheduled(lab: Lab, lease: LabLease, now: number): LabLease {
  requireEndAhead(lease, now);
  const offers = new Offers(lab);
  if (offers.to(lease).length === 0) throw new Problem(403, 'no_access', offers.whyNone(lease).message);
  return reserve(lab, lease, now);
}

function requireTerms(
  lab: Lab,
  exporter: LabExporter,
  wish: { client: string; duration: number; firm: boolean },
): Terms {
  const offers = new Offers(lab);
  const terms = offers.termsFor(wish.client, exporter, wish.duration);
  if (terms && !(wish.firm && terms.spot)) return terms;
  throw new Problem(403, 'no_access', offers.whyNot(wish, [exporter], wish.firm));
}

function requireNoClash(lab: Lab, lease: GrantedLease): void {
  const clash = new Calendar(lab).clash(lease.exporter, { from: lease.grantedAt, to: expiryOf(lease) }, lease);
  if (!clash) return;
  const message = `The exporter ${lease.exporter} is reserved from ${formatMoment(clash.from)}. The lease must end by then.`;
  throw new Problem(409, 'reservation_clash', message);
}

function exporterOf(lab: Lab, lease: GrantedLease): LabExporter {
  return find(lab, 'exporters', lease.exporter);
}

function invalidSharing(message: string): Problem {
  return new Problem(400, 'invalid_shared_with', message);
}
