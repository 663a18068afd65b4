import type { TimeWindow } from '../../../../generated/models.ts';
import type { NoFields } from '../../../../platform/domain/json-data.ts';
import { isTimeZone } from '../../../../platform/domain/time-zone.ts';
import { HOUR, parseDuration } from '../../../../platform/domain/time.ts';
import { parseCron } from './cron.ts';

/** What a Go duration can hold, and with it the API server. */
const DURATIONS = { shortest: 1e-9, beyondLongest: 2_562_047 * HOUR };
const RFC_3339 = /^\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

export interface Recurring {
  pattern: string;
  duration: number;
  timeZone: string;
}

export interface Single {
  start: number;
  end: number;
}

interface Broken {
  /** It continues the path of the window, as in `.duration must be …`. */
  problem: string;
}

export function parseWindow(window: TimeWindow): Recurring | Single | Broken {
  const { schedule, duration, start, end, timeZone = '', ...unread } = window;
  unread satisfies NoFields;
  if (timeZone !== '' && !isTimeZone(timeZone)) {
    return broken('.timeZone is not an IANA time zone. Use a name such as Europe/Berlin, or leave it out for UTC.');
  }
  if (schedule !== undefined && duration !== undefined && (start ?? end) === undefined) {
    return parseRecurring(schedule, duration, timeZone || 'UTC');
  }
  if (start !== undefined && end !== undefined && (schedule ?? duration) === undefined) return parseSingle(start, end);
  return broken(' needs either schedule and duration, or start and end. Give one whole pair and nothing of the other.');
}

/** `path` says where the list is, as in `spec.apply.freezeWindows`. */
export function windowProblems(windows: readonly TimeWindow[], path: string): string[] {
  return windows.flatMap((window, index) => {
    const parsed = parseWindow(window);
    return 'problem' in parsed ? [`${path}[${index}]${parsed.problem}`] : [];
  });
}

function parseRecurring(schedule: string, durationText: string, timeZone: string): Recurring | Broken {
  const cron = parseCron(schedule);
  if ('problem' in cron) return broken(`.schedule ${cron.problem}.`);
  const duration = parseDuration(durationText) ?? 0;
  if (duration < DURATIONS.shortest || duration >= DURATIONS.beyondLongest) {
    return broken('.duration must be longer than zero and shorter than 292 years, such as 4h.');
  }
  return { pattern: cron.pattern, duration, timeZone };
}

function parseSingle(startText: string, endText: string): Single | Broken {
  const single = { start: parseInstant(startText), end: parseInstant(endText) };
  const unreadable = (['start', 'end'] as const).find((field) => Number.isNaN(single[field]));
  if (unreadable)
    return broken(`.${unreadable} must be a time like 2026-11-27T00:00:00Z or 2026-11-27T09:00:00+09:00.`);
  return single.start < single.end ? single : broken('.start must be earlier than end.');
}

function parseInstant(text: string): number {
  return RFC_3339.test(text) ? Date.parse(text) / 1000 : NaN;
}

function broken(problem: string): Broken {
  return { problem };
}
