// A waiter who is not spot claims one spot lease, which ends after a notice. A notice that nobody needs is withdrawn.
import { spanOf } from './calendar.ts';
import { expiryOf } from './deadlines.ts';
import { isOnline, isReady, isStuck, STUCK_AFTER } from './exporter-state.ts';
import { put, type GrantedLease, type LabExporter, type LabLease } from './lab.ts';
import { compareTerms } from './offers.ts';
import { isScheduled } from './reserve.ts';
import { isWithheld, type Round, type Waiter } from './round.ts';

export function updateNotices(round: Round, waiters: readonly Waiter[]): void {
  const { draft, calendar, now, settings } = round;
  const spotHolders = [...calendar.holders.values()].filter(({ spot }) => spot);
  if (spotHolders.length === 0) return;

  const neededAt = claimsOf(round, waiters, spotHolders);
  for (const holder of spotHolders) {
    const needed = neededAt.get(holder.exporter);
    const preemptAt =
      needed === undefined ? undefined : (holder.preemptAt ?? Math.max(needed, now + settings.preemptNotice));
    const isNews = preemptAt === undefined || preemptAt < expiryOf(holder);
    if (preemptAt !== holder.preemptAt && isNews) put(draft.leases, { ...holder, preemptAt });
  }
}

/** When each claimed exporter is needed. */
function claimsOf(round: Round, waiters: readonly Waiter[], spotHolders: GrantedLease[]): Map<string, number> {
  const { calendar, now, settings } = round;
  const neededAt = new Map<string, number>();
  for (const { lease } of waiters) {
    const { reserved, beginTime = now } = lease;
    if (reserved === undefined || beginTime > now + settings.preemptNotice) continue;
    neededAt.set(reserved, Math.min(beginTime, neededAt.get(reserved) ?? Infinity));
  }

  const candidates = [...handingOver(round), ...inOrderOfEviction(round, spotHolders)];
  for (const { lease, offers } of inOrder(waiters, now)) {
    if (candidates.every(({ name }) => neededAt.has(name))) break;
    const firm = new Set(offers.filter(({ spot }) => !spot).map(({ exporter }) => exporter));
    const claimed = candidates.find(
      (exporter) => firm.has(exporter) && !neededAt.has(exporter.name) && couldServe(exporter, lease),
    );
    if (claimed) neededAt.set(claimed.name, now);
  }
  return neededAt;

  function couldServe(exporter: LabExporter, lease: LabLease): boolean {
    const holder = calendar.holders.get(exporter.name);
    const freeBy = holder ? (holder.preemptAt ?? now + settings.preemptNotice) : exporter.stateAt + STUCK_AFTER;
    const span = spanOf(lease, freeBy);
    return span.from < span.to && !isWithheld(exporter, lease, now) && !calendar.clash(exporter.name, span, lease);
  }
}

/** These will be free in a moment, so whoever can use one need not disturb anybody. */
function handingOver({ draft, calendar, now }: Round): LabExporter[] {
  return [...draft.exporters.values()].filter(
    (one) => !calendar.holders.has(one.name) && isOnline(one) && !isReady(one, now) && !isStuck(one, now),
  );
}

/** Those that go soonest anyway, then the lowest priority, then the one with the least work to lose. */
function inOrderOfEviction({ draft, now, settings }: Round, holders: GrantedLease[]): LabExporter[] {
  const goesAt = (lease: GrantedLease): number =>
    Math.min(expiryOf(lease), lease.preemptAt ?? now + settings.preemptNotice + 1);
  return holders
    .toSorted((a, b) => goesAt(a) - goesAt(b) || (a.priority ?? 0) - (b.priority ?? 0) || b.grantedAt - a.grantedAt)
    .flatMap(({ exporter }) => draft.exporters.get(exporter) ?? [])
    .filter(isOnline);
}

function inOrder(waiters: readonly Waiter[], now: number): Waiter[] {
  return waiters
    .flatMap((waiter) => {
      const [best] = waiter.offers;
      const { lease } = waiter;
      return best && !best.spot && lease.reserved === undefined && !isScheduled(lease, now) ? [{ waiter, best }] : [];
    })
    .sort((a, b) => compareTerms(a.best, b.best) || a.waiter.lease.arrival - b.waiter.lease.arrival)
    .map(({ waiter }) => waiter);
}
