// Globs as Go's path.Match reads them: `*`, `?`, `[a-z]`, `[^a-z]`, and `\` before a character meant literally.

export type Glob = (name: string) => boolean;

/** A star, or a test of one character. */
type Term = '*' | ((character: string) => boolean);

const CLASS_CHARACTER = String.raw`(?:\\.|[^\\\]-])`;
const RANGE = new RegExp(`(${CLASS_CHARACTER})(?:-(${CLASS_CHARACTER}))?`, 'gsu');
const TERM = new RegExp(
  String.raw`\\.|[^\\[]|\[(?:\^|(?!\^))(?:${CLASS_CHARACTER}(?:-${CLASS_CHARACTER})?)+\]`,
  'gsuy',
);
const SPECIAL = /[*?[\\]/;

/** Undefined if the pattern is malformed or empty. */
export function parseGlob(pattern: string): Glob | undefined {
  const texts = pattern.match(TERM);
  if (texts?.join('') !== pattern) return undefined;
  if (!SPECIAL.test(pattern)) return (name) => name === pattern;
  const terms = texts.map(termOf);
  return (name) => matches(terms, Array.from(name));
}

/** No patterns allow every name, and a malformed one allows none. */
export function anyOf(patterns: readonly string[]): Glob {
  const globs = patterns.map(parseGlob);
  return (name) => globs.length === 0 || globs.some((glob) => glob?.(name));
}

function termOf(text: string): Term {
  if (text === '*') return '*';
  if (text === '?') return (character) => character !== '/';
  if (text.startsWith('[')) return classOf(text);
  const literal = unescaped(text);
  return (character) => character === literal;
}

function classOf(text: string): Term {
  const negated = text.startsWith('[^');
  const ranges = [...text.slice(negated ? 2 : 1, -1).matchAll(RANGE)].map(([, low = '', high = low]) => ({
    low: codeOf(unescaped(low)),
    high: codeOf(unescaped(high)),
  }));
  return (character) => {
    const code = codeOf(character);
    return ranges.some(({ low, high }) => low <= code && code <= high) !== negated;
  };
}

/** Only the latest star is ever stretched, so the time is linear in the name however many stars there are. */
function matches(terms: readonly Term[], name: readonly string[]): boolean {
  let next = 0;
  let at = 0;
  let star: { next: number; at: number } | undefined;
  for (let character = name[at]; character !== undefined; character = name[at]) {
    const term = terms[next++];
    if (term === '*') star = { next, at };
    else if (term?.(character)) at++;
    else if (!star || name[star.at] === '/') return false;
    else [next, at] = [star.next, ++star.at];
  }
  return terms.slice(next).every((term) => term === '*');
}

function unescaped(text: string): string {
  return text.startsWith('\\') ? text.slice(1) : text;
}

function codeOf(character: string): number {
  return character.codePointAt(0) ?? NaN;
}
