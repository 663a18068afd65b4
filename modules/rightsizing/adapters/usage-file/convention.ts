// `1,234` and `01/02/2024` each mean two things. Such a cell keeps both meanings until the whole file has been read,
// and then takes the one that the file's other cells prove.
import { lineError, quoted } from './errors.ts';

/** What a cell means under each of two conventions; undefined under one that cannot have produced it. */
export type Readings<T> = readonly [T | undefined, T | undefined];
export type Choice = 0 | 1;

/** A few odd cells do not unsettle a file. */
const CLEAR_MAJORITY = 0.9;

export interface ConventionNames {
  /** Each completes "has ...". */
  options: readonly [string, string];
  fix: string;
}

interface Cell {
  line: number;
  text: string;
}

export function isReadable(readings: Readings<unknown>): boolean {
  return readings[0] !== undefined || readings[1] !== undefined;
}

/** A cell with only one meaning keeps it, whatever the rest of the file does. */
export function choose<T>([first, second]: Readings<T>, choice: Choice): T | undefined {
  return choice === 0 ? (first ?? second) : (second ?? first);
}

export class Convention {
  readonly #path: string;
  readonly #names: ConventionNames;
  readonly #proofs: [number, number] = [0, 0];
  readonly #firstProofs: [Cell?, Cell?] = [];
  #firstAmbiguous: Cell | undefined;
  #firstNeedingProof: Cell | undefined;

  constructor(path: string, names: ConventionNames) {
    this.#path = path;
    this.#names = names;
  }

  /** With `presumeFirst`, the cell takes its first meaning if the file proves neither. */
  observe([first, second]: Readings<number>, line: number, text: string, presumeFirst = false): void {
    if (first === second) return;
    if (first !== undefined && second !== undefined) {
      this.#firstAmbiguous ??= { line, text };
      if (!presumeFirst) this.#firstNeedingProof ??= { line, text };
    } else {
      const proven = first === undefined ? 1 : 0;
      this.#proofs[proven]++;
      this.#firstProofs[proven] ??= { line, text };
    }
  }

  /** Throws if a cell depends on the choice and the file does not settle it. */
  settle(): Choice {
    const total = this.#proofs[0] + this.#proofs[1];
    const unsettled = total === 0 ? this.#firstNeedingProof : this.#firstAmbiguous;
    if (!unsettled) return 0;
    if (this.#proofs[0] > total * CLEAR_MAJORITY) return 0;
    if (this.#proofs[1] > total * CLEAR_MAJORITY) return 1;

    const { options, fix } = this.#names;
    const [one, other] = this.#firstProofs;
    const reason =
      one && other
        ? `the file uses both (${quoted(one.text)} on line ${one.line}, ${quoted(other.text)} on line ${other.line})`
        : 'nothing in the file settles which';
    const message = `${quoted(unsettled.text)} is ambiguous: it may have ${options.join(' or ')}, and ${reason}. ${fix}`;
    throw lineError(this.#path, unsettled.line, message);
  }
}
