import { parseQuantity } from '../../../../platform/domain/quantity.ts';
import { isSample } from '../../../../platform/domain/series.ts';
import type { ResourceName } from '../../../../generated/models.ts';
import { Convention, isReadable, type Choice, type Readings } from './convention.ts';
import { DECIMAL_MARKS, readNumber } from './numbers.ts';
import { Fault } from './skipped-rows.ts';
import type { Row } from './table.ts';

const NO_VALUE = /^(?:[+-]?(?:nan|inf|infinity|∞))?$/i;
const NANOCORES_PER_CORE = 1e9;

/** How the cells of a column become numbers. */
export interface Measure {
  valueOf: (spelled: string) => number | undefined;
  examples: string;
}

const EXAMPLES: Record<ResourceName, string> = { cpu: '0.25 or 250m', memory: '536870912 or 512Mi' };

/** Cores and bytes, as the metrics count them. */
export const SAMPLES: Record<ResourceName, Measure> = {
  cpu: { valueOf: (spelled) => asSample(coresOf(spelled)), examples: EXAMPLES.cpu },
  memory: { valueOf: (spelled) => asSample(bytesOf(spelled)), examples: EXAMPLES.memory },
};

/** Whole millicores and bytes, as Kubernetes grants them. */
export const DECLARED: Record<ResourceName, Measure> = {
  cpu: { valueOf: (spelled) => parseQuantity(spelled, 'cpu'), examples: EXAMPLES.cpu },
  memory: { valueOf: (spelled) => parseQuantity(spelled, 'memory'), examples: EXAMPLES.memory },
};

/** Reads the amounts of one file, and learns its decimal mark from them. */
export class AmountReader {
  readonly #decimalMark: Convention;

  constructor(path: string) {
    this.#decimalMark = new Convention(path, DECIMAL_MARKS);
  }

  /** A cell that is empty, NaN or infinite has no readings and is no fault. */
  read<Name extends string>(row: Row<Name>, column: Name, { valueOf, examples }: Measure): Readings<number> | Fault {
    const text = row.cell(column);
    const readings = readNumber(text, valueOf);
    if (!isReadable(readings) && !NO_VALUE.test(text)) {
      const cause = /^-[\d.,]/.test(text) ? 'is negative' : 'is not a number or a Kubernetes quantity in range';
      return new Fault(column, text, `${cause}. Write it like ${examples}, or leave it empty.`);
    }
    // Where commas separate the cells, a point is the usual decimal mark.
    this.#decimalMark.observe(readings, row.line, text, row.separator === ',' && text.includes('.'));
    return readings;
  }

  settleDecimalMark(): Choice {
    return this.#decimalMark.settle();
  }
}

function asSample(value: number): number | undefined {
  return isSample(value) ? value : undefined;
}

function bytesOf(spelled: string): number {
  const plain = Number(spelled);
  return Number.isNaN(plain) ? (parseQuantity(spelled, 'memory') ?? NaN) : Math.ceil(plain);
}

/** Only the suffix goes through parseQuantity, which would round `1500000n` up to a whole millicore. */
function coresOf(spelled: string): number {
  const plain = Number(spelled);
  if (!Number.isNaN(plain)) return plain;
  const suffix = spelled.replace(/^[\d.]+/, '');
  const nanocoresPerUnit = parseQuantity(`1000000${suffix}`, 'cpu') ?? NaN;
  return (Number.parseFloat(spelled) * nanocoresPerUnit) / NANOCORES_PER_CORE;
}
