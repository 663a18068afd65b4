import { Convention, isReadable, type Choice, type Readings } from './convention.ts';
import { lineError, quoted } from './errors.ts';
import { Fault } from './skipped-rows.ts';
import { DATE_ORDERS, FIRST_YEAR, LAST_YEAR, readTimestamp } from './timestamps.ts';

const NOT_A_TIME =
  `is not a time in the years ${FIRST_YEAR} to ${LAST_YEAR}. ` +
  'Write Unix seconds, or a date like 2024-01-31T12:00:00Z with Z or an offset as its zone.';
/** As spreadsheets and `%g` shorten Unix times, to the nearest 1000 seconds or worse: 1.71046E+09. */
const SHORTENED = /^\d(?:[.,]\d{1,6})?e\+?\d+$/i;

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
