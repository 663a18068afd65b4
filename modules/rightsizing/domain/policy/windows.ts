import { Cron } from 'croner';
import type { TimeWindow } from '../../../../generated/models.ts';
import { toDate, toSeconds } from '../../../../platform/domain/time.ts';
import { oncePerObject } from './memo.ts';
import { parseWindow, type Recurring, type Single } from './window-syntax.ts';

export interface WindowState {
  /** Some window is open. A window includes its start and not its end. */
  open: boolean;
  /** Some window cannot be read. It is never open: the caller decides which side is the safe one. */
  broken: boolean;
  /** The next opening of any window. */
  opensAt?: number;
  /** When the last of those that are open now ends. Another may have opened by then. */
  closesAt?: number;
}

type Edges = Pick<WindowState, 'opensAt' | 'closesAt'> & { broken?: true };
type Timetable = (now: number) => Edges;

export function windowsAt(windows: readonly TimeWindow[], now: number): WindowState {
  const state: WindowState = { open: false, broken: false };
  for (const window of windows) {
    const { opensAt, closesAt, broken } = timetableOf(window)(now);
    if (broken) state.broken = true;
    if (opensAt !== undefined) state.opensAt = Math.min(opensAt, state.opensAt ?? Infinity);
    if (closesAt !== undefined) state.closesAt = Math.max(closesAt, state.closesAt ?? -Infinity);
  }
  state.open = state.closesAt !== undefined;
  return state;
}

const timetableOf = oncePerObject((window: TimeWindow): Timetable => {
  const parsed = parseWindow(window);
  if ('problem' in parsed) return () => ({ broken: true });
  return 'pattern' in parsed ? untilNextEdge(recurring(parsed)) : single(parsed);
});

function single({ start, end }: Single): Timetable {
  return (now) => {
    if (now < start) return { opensAt: start };
    return now < end ? { closesAt: end } : {};
  };
}

function recurring({ pattern, duration, timeZone }: Recurring): Timetable {
  // Without a function to call, croner sets no timer.
  const cron = new Cron(pattern, { timezone: timeZone });
  const openingAfter = (time: number): number => {
    const next = cron.nextRun(toDate(Math.max(0, Math.floor(time))));
    return next ? toSeconds(next) : Infinity;
  };
  return (now) => {
    const next = openingAfter(now);
    const latest = latestOpening(openingAfter, now - duration, now);
    return {
      opensAt: next === Infinity ? undefined : next,
      closesAt: latest === undefined ? undefined : latest + duration,
    };
  };
}

/** Bisects, because a long window that opens every minute has too many openings to step through. */
function latestOpening(openingAfter: (time: number) => number, after: number, until: number): number | undefined {
  let latest: number | undefined;
  let noneAfter = until;
  for (let found = openingAfter(after); found <= until; found = openingAfter(latest)) {
    const middle = (found + noneAfter) / 2;
    const later = openingAfter(middle);
    if (later > until) noneAfter = middle;
    latest = later > until ? found : later;
  }
  return latest;
}

/** An answer holds until the window next opens or closes, so thousands of workloads share one calculation. */
function untilNextEdge(timetable: Timetable): Timetable {
  let known: { from: number; until: number; edges: Edges } | undefined;
  return (now) => {
    if (!known || now < known.from || now >= known.until) {
      const edges = timetable(now);
      known = { from: now, until: Math.min(edges.opensAt ?? Infinity, edges.closesAt ?? Infinity), edges };
    }
    return known.edges;
  };
}
