// The scheduler: a pure function of a lab and the time.
import { Calendar } from './calendar.ts';
import { deadlineOf } from './deadlines.ts';
import { isReady, isWorking, STUCK_AFTER, UNHEARD_FOR } from './exporter-state.ts';
import { grantFreeExporters } from './grants.ts';
import { draftOf, ended, isUngranted, put, type Draft, type Lab, type LabLease } from './lab.ts';
import { Offers } from './offers.ts';
import { updateNotices } from './preemption.ts';
import { isScheduled } from './reserve.ts';
import type { Round, Waiter } from './round.ts';
import type { Moment } from './settings.ts';

export interface Schedule {
  /** With the leases that this round has ended. */
  lab: Draft;
  /** When time alone could next change something. */
  dueAt: number | undefined;
}

export function schedule(lab: Lab, moment: Moment): Schedule {
  const draft = draftOf(lab);
  const waiters = endWhatIsOver(draft, moment);
  const round: Round = { ...moment, draft, calendar: new Calendar(draft) };
  const left = grantFreeExporters(
    round,
    waiters.map((waiter) => withSoundReservation(round, waiter)),
  );
  updateNotices(round, left);
  return { lab: draft, dueAt: nextDue(draft, round.calendar, moment) };
}

/** Returns the leases that have yet to be granted. */
function endWhatIsOver(draft: Draft, moment: Moment): Waiter[] {
  const offers = new Offers(draft);
  const waiters: Waiter[] = [];
  for (const lease of draft.leases.values()) {
    if (lease.endedAt !== undefined) continue;
    const deadline = deadlineOf(draft, lease, moment);
    if (deadline.at <= moment.now) {
      // A lease that ran out while the hub was down ended when its time was up.
      const at =
        deadline.reason === 'Expired' ? Math.max(deadline.at, lease.activeAt ?? 0, lease.grantedAt ?? 0) : moment.now;
      put(draft.leases, ended(lease, { reason: deadline.reason, message: deadline.message() }, at));
    } else if (isUngranted(lease)) {
      const own = offers.to(lease);
      if (own.length > 0) waiters.push({ lease, offers: own });
      else put(draft.leases, ended(lease, offers.whyNone(lease), moment.now));
    }
  }
  return waiters;
}

/** Moves a reservation whose exporter is gone, forbidden or out of order. With nowhere to go, the lease joins the queue. */
function withSoundReservation({ draft, calendar, now }: Round, waiter: Waiter): Waiter {
  const { lease, offers } = waiter;
  if (lease.reserved === undefined && !isScheduled(lease, now)) return waiter;
  const current = offers.find(({ exporter, spot }) => exporter.name === lease.reserved && !spot)?.exporter;
  if (current && isWorking(current, now)) return waiter;

  const working = offers.filter(({ exporter }) => isWorking(exporter, now));
  const reserved = calendar.place(lease, current ? working : offers, now) ?? current?.name;
  if (reserved === lease.reserved) return waiter;
  const moved: LabLease = put(draft.leases, { ...lease, reserved });
  calendar.cancel(lease);
  calendar.book(moved);
  return { lease: moved, offers };
}

function nextDue(lab: Lab, { holders }: Calendar, moment: Moment): number | undefined {
  let due = Infinity;
  const consider = (time: number | undefined): void => {
    if (time !== undefined && time > moment.now && time < due) due = time;
  };
  for (const lease of lab.leases.values()) {
    if (lease.endedAt !== undefined) continue;
    consider(deadlineOf(lab, lease, moment).at);
    if (lease.beginTime === undefined) continue;
    consider(lease.beginTime);
    consider(lease.beginTime - moment.settings.preemptNotice);
  }
  // Exporters matter only while there is a lease.
  if (due === Infinity) return undefined;
  for (const exporter of lab.exporters.values()) {
    const { setAsideUntil, unheardSince, stateAt } = exporter;
    consider(setAsideUntil);
    if (unheardSince !== undefined) consider(unheardSince + UNHEARD_FOR);
    if (!holders.has(exporter.name) && !isReady(exporter, moment.now)) consider(stateAt + STUCK_AFTER);
  }
  return due;
}
