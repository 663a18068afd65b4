import type { ConventionNames, Readings } from './convention.ts';

export const DECIMAL_MARKS: ConventionNames = {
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
