import { getOrCreate, maxBy } from '../../../../platform/domain/collections.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { atLine, lineError, quoted } from './errors.ts';

const ROWS_NAMED = 5;
/** One fault this common is no accident, and the rows that it spares are not a fair sample. */
const SYSTEMATIC = { rows: 20, share: 0.25 };

/** Why a row cannot be used. It reads: cpu_cores "abc" is not a number. Write it like 0.25. */
export class Fault {
  readonly subject: string;
  readonly value: string;
  readonly causeAndFix: string;

  constructor(subject: string, value: string, causeAndFix: string) {
    this.subject = subject;
    this.value = value;
    this.causeAndFix = causeAndFix;
  }

  describe(): string {
    return `${this.subject} ${quoted(this.value)} ${this.causeAndFix}`;
  }
}

interface Example {
  line: number;
  fault: Fault;
}

/** Counts the rows that were left out, and decides whether that is worth a warning or spoils the file. */
export class SkippedRows {
  readonly #path: string;
  readonly #first: Example[] = [];
  readonly #byCause = new Map<string, Example & { rows: number }>();
  #count = 0;

  constructor(path: string) {
    this.#path = path;
  }

  add(line: number, fault: Fault): void {
    if (this.#count++ < ROWS_NAMED) this.#first.push({ line, fault });
    getOrCreate(this.#byCause, fault.subject + fault.causeAndFix, () => ({ line, fault, rows: 0 })).rows++;
  }

  /** The warnings. Throws if the rows that were read cannot stand for the file. */
  judge(rowsRead: number): string[] {
    const total = rowsRead + this.#count;
    const share = `${this.#count} of ${countOf(total, 'row')}`;
    const commonest = maxBy(this.#byCause.values(), ({ rows }) => rows);
    if (!commonest) return [];

    const systematic = commonest.rows >= SYSTEMATIC.rows && commonest.rows > total * SYSTEMATIC.share;
    if (systematic || this.#count > rowsRead) {
      const message = `${commonest.fault.describe()} In all, ${share} cannot be read, too many to leave out.`;
      throw lineError(this.#path, commonest.line, message);
    }
    const named = this.#first.map(({ line, fault }) =>
      atLine(this.#path, line, `${fault.describe()} The row was left out.`),
    );
    if (this.#count === named.length) return named;
    return [...named, `${this.#path}: In all, ${share} could not be read and were left out.`];
  }
}
