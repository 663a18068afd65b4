// The part of PromQL that can be worked out from raw samples alone. Working from the text of a query leaves one
// definition of each signal, and leaves to the store whatever is not understood here.
import { getOrCreate } from '../../../domain/collections.ts';
import type { Matcher } from '../../../domain/matchers.ts';
import { RANGE_FUNCTIONS, type RangeFunction } from './functions.ts';

/** A function over a range of so many milliseconds. */
export interface Call {
  type: 'call';
  name: string;
  apply: RangeFunction;
  range: number;
}

export type Node =
  | Call
  | { type: 'or' | 'and' | '-' | '/'; left: Node; right: Node }
  | { type: 'clamp_min' | '=='; left: Node; number: number };

export interface Selector {
  matchers: Matcher[];
  /** All that are made on it, so that its samples are read once. */
  calls: Call[];
}

export interface Program {
  root: Node;
  selectors: Selector[];
  /** The same for queries that differ only in the series that they select. */
  shape: string;
}

const TOKEN = /"(?:[^"\\]|\\.)*"|[\w.]+|[=!][=~]|\S/g;
const NAME = /^[a-zA-Z_]\w*$/;

class Unsupported extends Error {}

/** Undefined for an aggregation, a selector without a range, and anything else that only the store can answer. */
export function parse(expression: string): Program | undefined {
  try {
    return new Parser(expression).program();
  } catch (error) {
    if (error instanceof Unsupported || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

class Parser {
  readonly #tokens: string[];
  readonly #selectors = new Map<string, Selector>();
  #at = 0;

  constructor(expression: string) {
    this.#tokens = expression.match(TOKEN) ?? [];
  }

  program(): Program {
    const root = this.#union();
    // A quotient may be NaN. That is a value to PromQL's other operators, but here it stands for no value.
    const divisions = this.#tokens.filter((token) => token === '/').length;
    if (this.#at < this.#tokens.length || divisions > (root.type === '/' ? 1 : 0)) throw new Unsupported();
    return { root, selectors: [...this.#selectors.values()], shape: JSON.stringify(root) };
  }

  #union(): Node {
    return this.#chain('or', () => this.#chain('and', () => this.#comparison()));
  }

  #comparison(): Node {
    const left = this.#chain('-', () => this.#chain('/', () => this.#operand()));
    if (!this.#skip('==')) return left;
    this.#expect('bool');
    return { type: '==', left, number: this.#number() };
  }

  #chain(type: 'or' | 'and' | '-' | '/', operand: () => Node): Node {
    let left = operand();
    while (this.#skip(type)) left = { type, left, right: operand() };
    return left;
  }

  #operand(): Node {
    const name = this.#tokens[this.#at] === '(' ? undefined : this.#take(NAME);
    this.#expect('(');
    const node = name === undefined ? this.#union() : name === 'clamp_min' ? this.#clamp() : this.#call(name);
    this.#expect(')');
    return node;
  }

  #clamp(): Node {
    const left = this.#union();
    this.#expect(',');
    return { type: 'clamp_min', left, number: this.#number() };
  }

  #call(name: string): Call {
    const apply = RANGE_FUNCTIONS.get(name);
    if (!apply) throw new Unsupported();
    const matchers = this.#matchers();
    this.#expect('[');
    const duration = this.#take(/^\d+m?s$/);
    this.#expect(']');
    const range = Number.parseInt(duration) * (duration.endsWith('ms') ? 1 : 1000);

    const { calls } = getOrCreate(this.#selectors, JSON.stringify(matchers), () => ({ matchers, calls: [] }));
    const call: Call = { type: 'call', name, apply, range };
    calls.push(call);
    return call;
  }

  #matchers(): Matcher[] {
    const matchers: Matcher[] = [];
    if (this.#tokens[this.#at] !== '{') matchers.push({ label: '__name__', operator: '=', value: this.#take(NAME) });
    this.#expect('{');
    while (!this.#skip('}')) {
      const label = this.#take(NAME);
      const operator = this.#take(/^(?:=|!=|=~|!~)$/) as Matcher['operator'];
      matchers.push({ label, operator, value: JSON.parse(this.#take(/^"/)) as string });
      this.#skip(',');
    }
    return matchers;
  }

  #number(): number {
    return Number(this.#take(/^\d+(?:\.\d+)?$/));
  }

  #take(pattern: RegExp): string {
    const token = this.#tokens[this.#at++] ?? '';
    if (!pattern.test(token)) throw new Unsupported();
    return token;
  }

  #skip(token: string): boolean {
    const isThere = this.#tokens[this.#at] === token;
    if (isThere) this.#at++;
    return isThere;
  }

  #expect(token: string): void {
    if (!this.#skip(token)) throw new Unsupported();
  }
}
