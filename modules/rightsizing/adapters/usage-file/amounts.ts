import type { ResourceName } from '../../../../generated/models.ts';
import { parseQuantity } from '../../../../platform/domain/quantity.ts';
import { isSample } from '../../../../platform/domain/series.ts';
import { Convention, isReadable, type Choice, type ConventionNames, type Readings } from './convention.ts';
import { fileError } from './errors.ts';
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

const MOST_CORES = 1000;
const FEWEST_BYTES = 64 * 1024;

const DECIMAL_MARKS: ConventionNames = {
  options: ['a decimal point', 'a decimal comma'],
  fix: 'Write numbers without thousands separators, and this one with more or fewer than three decimals.',
};

const WHOLE = /^\d+$/;
/** The common case, with a point that cannot be separating thousands. */
const PLAIN_DECIMAL = /^(?:0\.\d+|\d+\.(?:\d\d?|\d{4,}))$/;
const PARTS = /^\+?([\d.,' ]+)(?:(e[+-]?\d+)|([a-z]{1,3}))?$/i;
const LONGEST_NUMBER = 64;

/** Thousands are in threes, or as in India: 12,34,567. */
const WITH_POINT = /^(?=\.?\d)(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/;
const WITH_COMMA = /^(?=,?\d)(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d+))?$/;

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

const IMPLAUSIBLE: Record<ResourceName, { test: (value: number) => boolean; causeAndFix: string }> = {
  cpu: {
    test: (cores) => cores > MOST_CORES,
    causeAndFix: `are above ${MOST_CORES} cores, so they cannot be cores. Convert them, or add their unit, as in 250m.`,
  },
  memory: {
    test: (bytes) => bytes < FEWEST_BYTES,
    causeAndFix: `are below ${FEWEST_BYTES} bytes, so they cannot be bytes. Convert them, or add their unit, as in 512Mi.`,
  },
};

/** Throws if a column, given in cores or bytes, is plainly in another unit or holds another column's values. */
export function checkUnit(path: string, column: string, resource: ResourceName, parts: ArrayLike<number>[]): void {
  const { test, causeAndFix } = IMPLAUSIBLE[resource];
  let positive = 0;
  let implausible = 0;
  for (const values of parts) {
    for (let index = 0; index < values.length; index++) {
      const value = values[index] ?? NaN;
      if (value > 0) positive++;
      if (value > 0 && test(value)) implausible++;
    }
  }
  if (implausible > positive / 2) throw fileError(path, `Most values of ${column} ${causeAndFix}`);
}

/** The number in Kubernetes' spelling, as read with a decimal point and as read with a decimal comma. */
function spellNumber(text: string): Readings<string> {
  if (text.length > LONGEST_NUMBER) return [undefined, undefined];
  if (WHOLE.test(text)) return [text, text];
  if (PLAIN_DECIMAL.test(text)) return [text, undefined];

  // NFKC turns no-break spaces and full-width digits into plain ones.
  const [, digits = '', exponent, unit] = PARTS.exec(text.normalize('NFKC').replaceAll('’', "'")) ?? [];
  const suffix = exponent ?? unit?.replace(/iB$/, 'i') ?? '';
  const spell = (pattern: RegExp): string | undefined => {
    const [, whole, thousands, fraction] = pattern.exec(digits.trim()) ?? [];
    if (whole === undefined || (thousands && exponent)) return undefined;
    return whole.replace(/\D/g, '') + (fraction ? `.${fraction}` : '') + suffix;
  };
  const withPoint = spell(WITH_POINT);
  // `1.125Gi` means what it means to Kubernetes, in any file, and so says nothing about the other cells.
  if (unit && withPoint?.includes('.')) return [withPoint, withPoint];
  return [withPoint, spell(WITH_COMMA)];
}

export function readNumber(text: string, valueOf: (spelled: string) => number | undefined): Readings<number> {
  const [withPoint, withComma] = spellNumber(text);
  const first = withPoint === undefined ? undefined : valueOf(withPoint);
  if (withComma === withPoint) return [first, first];
  return [first, withComma === undefined ? undefined : valueOf(withComma)];
}
