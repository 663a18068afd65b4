import { DAY, HOUR, MINUTE } from '../../../../platform/domain/time.ts';
import { readNumber } from './amounts.ts';
import { Convention, isReadable, type Choice, type ConventionNames, type Readings } from './convention.ts';
import { lineError, quoted } from './errors.ts';
import { Fault } from './skipped-rows.ts';

const DATE_ORDERS: ConventionNames = {
  options: ['the day first', 'the month first'],
  fix: 'Write dates like 2024-01-31T12:00:00Z.',
};

/** So narrow a period lets the size of a number tell its unit. */
const FIRST_YEAR = 1990;
const LAST_YEAR = 2099;
const EARLIEST = Date.UTC(FIRST_YEAR, 0) / 1000;
const LATEST = Date.UTC(LAST_YEAR + 1, 0) / 1000;
const UNITS_PER_SECOND = [1, 1e3, 1e6, 1e9];
/** Spreadsheets count days; this is their number for 1970-01-01. */
const SPREADSHEET_UNIX_EPOCH = 25_569;
const LONGEST_TIMESTAMP = 64;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /;
const NUMBER = /^[\d.,]+(?:e\+?\d+)?$|^\d{1,3}(?:[\s'’]\d{3})+(?:[.,]\d+)?$/i;
const COMPACT_ISO = /^(\d{4})(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)/;
/** As `date`, C and Java print a time: the year comes last, after any zone. */
const YEAR_AFTER_CLOCK = /^([a-z]{3,} \d\d?) (\d\d?:.+) (\d{4})$/;
const DATE_AND_CLOCK = /^(.+?)(?:(?:t|,? (?:at )?)(\d\d?:.+))?$/;
const CLOCK = /^(\d\d?):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(.*)$/;
/** Go prints the zone's name after its offset. */
const ZONE = /^(?:z|utc|gmt)?(?:([+-])([01]?\d)(?::?([0-5]\d))?(?: [a-z]{3,5})?)?$/;

const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- ](?<month>[a-z]{3,})\.?,?[- ](?<year>\d{4}|\d\d)$/;
const NAME_THEN_DAY = /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/;

const UNREADABLE: Readings<number> = [undefined, undefined];

const NOT_A_TIME =
  `is not a time in the years ${FIRST_YEAR} to ${LAST_YEAR}. ` +
  'Write Unix seconds, or a date like 2024-01-31T12:00:00Z with Z or an offset as its zone.';
/** As spreadsheets and `%g` shorten Unix times, to the nearest 1000 seconds or worse: 1.71046E+09. */
const SHORTENED = /^\d(?:[.,]\d{1,6})?e\+?\d+$/i;

/** Unix seconds, as read with the day first and as read with the month first. A time without a zone is in UTC. */
export function readTimestamp(text: string): Readings<number> {
  if (text.length > LONGEST_TIMESTAMP) return UNREADABLE;
  if (NUMBER.test(text)) {
    // Two readings of a number differ a thousandfold and are below a million, so at most one is a time.
    const [withPoint, withComma] = readNumber(text, timeOfNumber);
    const time = withPoint ?? withComma;
    if (time !== undefined) return [time, time];
  }

  const tidy = text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(WEEKDAY, '')
    .replace(COMPACT_ISO, '$1-$2-$3t$4:$5:$6')
    .replace(YEAR_AFTER_CLOCK, '$1 $3 $2');
  const [, date = '', clock] = DATE_AND_CLOCK.exec(tidy) ?? [];
  const seconds = clock === undefined ? 0 : secondsAfterMidnightUtc(clock);
  const [dayFirst, monthFirst] = midnightsOf(date);
  return [inPeriod(dayFirst + seconds), inPeriod(monthFirst + seconds)];
}

function inPeriod(time: number): number | undefined {
  return time >= EARLIEST && time < LATEST ? time : undefined;
}

function timeOfNumber(spelled: string): number | undefined {
  const number = Number(spelled);
  for (const units of UNITS_PER_SECOND) {
    const time = inPeriod(number / units);
    if (time !== undefined) return time;
  }
  return inPeriod(Math.round((number - SPREADSHEET_UNIX_EPOCH) * DAY));
}

/** With the day first and with the month first; NaN where that gives no date. */
function midnightsOf(date: string): [number, number] {
  const yearFirst = YEAR_FIRST.exec(date);
  if (yearFirst) {
    const time = midnight(Number(yearFirst[1]), Number(yearFirst[3]), Number(yearFirst[4]));
    return [time, time];
  }
  const named = (DAY_THEN_NAME.exec(date) ?? NAME_THEN_DAY.exec(date))?.groups;
  if (named) {
    const { year = '', month = '', day } = named;
    const time = midnight(fullYear(year), 1 + MONTHS.findIndex((name) => name.startsWith(month)), Number(day));
    return [time, time];
  }
  const [, first, mark, second, year = ''] = YEAR_LAST.exec(date) ?? [];
  // 24-01-31 may as well start with its year.
  if (mark === '-' && year.length === 2) return [NaN, NaN];
  const dayFirst = midnight(fullYear(year), Number(second), Number(first));
  // Dates with dots are not written month first.
  return [dayFirst, mark === '.' ? dayFirst : midnight(fullYear(year), Number(first), Number(second))];
}

function fullYear(digits: string): number {
  return Number(digits) + (digits.length === 2 ? 2000 : 0);
}

function midnight(year: number, month: number, day: number): number {
  const date = new Date(Date.UTC(year, month - 1, day));
  // Date would take 30 February for a day in March.
  return date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 ? date.getTime() / 1000 : NaN;
}

function secondsAfterMidnightUtc(clock: string): number {
  const [, hours, minutes, seconds = '0', half, zone = ''] = CLOCK.exec(clock) ?? [];
  const local = hourOfDay(Number(hours), half) * HOUR + Number(minutes) * MINUTE + Number(seconds.replace(',', '.'));
  return local - offsetOf(zone);
}

function hourOfDay(hours: number, half: string | undefined): number {
  if (half === undefined) return hours < 24 ? hours : NaN;
  return hours <= 12 ? (hours % 12) + (half === 'p' ? 12 : 0) : NaN;
}

/** NaN for a name such as CST, which several zones share. */
function offsetOf(zone: string): number {
  const match = ZONE.exec(zone);
  if (!match) return NaN;
  const [, sign, hours = 0, minutes = 0] = match;
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** Reads the timestamps of one file, and learns its order of day and month from them. */
export class TimeReader {
  readonly #path: string;
  readonly #dateOrder: Convention;
  #firstShortened: { line: number; text: string } | undefined;
  #anyInFull = false;

  constructor(path: string) {
    this.#path = path;
    this.#dateOrder = new Convention(path, DATE_ORDERS);
  }

  read(text: string, line: number): Readings<number> | Fault {
    const readings = readTimestamp(text);
    if (!isReadable(readings)) return new Fault('timestamp', text, NOT_A_TIME);
    this.#dateOrder.observe(readings, line, text);
    // A round time may be short by chance; a whole file of them is not.
    this.#anyInFull ||= !SHORTENED.test(text);
    if (!this.#anyInFull) this.#firstShortened ??= { line, text };
    return readings;
  }

  /** Throws if the file leaves its times in doubt. */
  settleDateOrder(): Choice {
    if (this.#firstShortened && !this.#anyInFull) {
      const { line, text } = this.#firstShortened;
      const message = `The timestamps, such as ${quoted(text)}, have lost their last digits. Export them in full.`;
      throw lineError(this.#path, line, message);
    }
    return this.#dateOrder.settle();
  }
}
