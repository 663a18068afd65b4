// Nearly all of a reply is `[time,"value"]` pairs. JSON.parse would make an array and a string of each, so they are
// read here, straight into typed arrays, and it gets only what is left.

export interface Points {
  times: Float64Array;
  values: Float64Array;
}

export interface ExtractedPoints {
  /** The reply, with each series' `values` replaced by a position in `points`. */
  rest: string;
  points: Points[];
}

const KEY = '"values":';
const QUOTE = 0x22;
const COMMA = 0x2c;
const DOT = 0x2e;
const ZERO = 0x30;
const OPEN = 0x5b;
const CLOSE = 0x5d;
/** As far as a double holds them exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const UNUSUAL_VALUE = /[\w.+-]+/y;

/** Undefined unless every `values` is written the compact way that the stores write it. */
export function extractPoints(body: string): ExtractedPoints | undefined {
  const scanner = new Scanner(body);
  const lifted: ExtractedPoints = { rest: '', points: [] };
  // Inside a JSON string the key's quotes would be escaped, so no label can be mistaken for it.
  for (let key = body.indexOf(KEY); key >= 0; key = body.indexOf(KEY, scanner.at)) {
    lifted.rest += `${body.slice(scanner.at, key)}${KEY}${lifted.points.length}\n`;
    scanner.at = key + KEY.length;
    const points = scanner.points();
    if (!points) return undefined;
    lifted.points.push(points);
  }
  lifted.rest += body.slice(scanner.at);
  return lifted;
}

class Scanner {
  at = 0;
  readonly #text: string;
  #times: Float64Array = new Float64Array(64);
  #values: Float64Array = new Float64Array(64);

  constructor(text: string) {
    this.#text = text;
  }

  points(): Points | undefined {
    if (!this.#skip(OPEN)) return undefined;
    let count = 0;
    do {
      if (count === this.#times.length) [this.#times, this.#values] = [doubled(this.#times), doubled(this.#values)];
      if (!this.#point(count++)) return undefined;
    } while (this.#skip(COMMA));
    if (!this.#skip(CLOSE)) return undefined;
    return { times: this.#times.slice(0, count), values: this.#values.slice(0, count) };
  }

  #point(index: number): boolean {
    if (!this.#skip(OPEN) || !this.#decimal(this.#times, index) || !this.#skip(COMMA) || !this.#skip(QUOTE))
      return false;
    const start = this.at;
    if (this.#decimal(this.#values, index) && this.#skip(QUOTE)) return this.#skip(CLOSE);

    // A sign, an exponent, NaN or an infinity.
    UNUSUAL_VALUE.lastIndex = start;
    if (!UNUSUAL_VALUE.test(this.#text)) return false;
    this.at = UNUSUAL_VALUE.lastIndex;
    this.#values[index] = parseValue(this.#text.slice(start, this.at));
    return this.#skip(QUOTE) && this.#skip(CLOSE);
  }

  /** Digits, with a fraction or without. The result is the very double that `Number` gives. */
  #decimal(target: Float64Array, index: number): boolean {
    const text = this.#text;
    const start = this.at;
    let at = start;
    let digits = 0;
    let dot = -1;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
      else if (code === DOT && dot < 0) dot = at;
      else break;
    }
    if (at === start || dot === start || dot === at - 1) return false;
    this.at = at;
    // While both numbers are exact, their quotient is rounded once, and so correctly.
    const scale = POWERS_OF_TEN[dot < 0 ? 0 : at - dot - 1];
    target[index] = scale && digits <= Number.MAX_SAFE_INTEGER ? digits / scale : Number(text.slice(start, at));
    return true;
  }

  #skip(code: number): boolean {
    const isThere = this.#text.charCodeAt(this.at) === code;
    if (isThere) this.at++;
    return isThere;
  }
}

function doubled(values: Float64Array): Float64Array {
  const larger = new Float64Array(2 * values.length);
  larger.set(values);
  return larger;
}

/** A store writes `+Inf`, which `Number` does not know. */
export function parseValue(value: unknown): number {
  return Number(typeof value === 'string' ? value.replace(/Inf$/, 'Infinity') : value);
}
