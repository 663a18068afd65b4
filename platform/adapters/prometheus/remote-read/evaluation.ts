// Works a query out as Prometheus would, from series that stream past. Only their values on the grid are kept.
import { getOrCreate, groupBy } from '../../../domain/collections.ts';
import { isSample, type Grid } from '../../../domain/series.ts';
import type { Labels } from '../replies.ts';
import type { LabelledSamples } from '../samples.ts';
import { Doubt } from './doubt.ts';
import type { Range, Semantics } from './functions.ts';
import type { Call, Node, Program } from './parse.ts';
import type { RawSamples } from './xor.ts';

/** 100 MB. A larger result goes to the query API, which splits it. */
const MOST_VALUES = 12_500_000;

/** The values from step `first` on. NaN is a step without one. */
interface Steps {
  first: number;
  values: Float64Array;
}

interface Series extends Steps {
  labels: Labels;
  /** The labels without the name, by which operators match series. */
  signature: string;
}

export class Evaluation {
  readonly #program: Program;
  readonly #grid: Grid;
  readonly #semantics: Semantics;
  readonly #results = new Map<Call, Series[]>();
  #size = 0;

  constructor(program: Program, grid: Grid, semantics: Semantics) {
    this.#program = program;
    this.#grid = grid;
    this.#semantics = semantics;
  }

  /** One series of the selector at this position. Its labels are in the order of their names. */
  add(selector: number, named: Labels, samples: RawSamples): void {
    const labels = withoutName(named);
    const signature = JSON.stringify(labels);
    for (const call of this.#program.selectors[selector]?.calls ?? []) {
      const steps = stepsOf(call, samples, this.#grid, this.#semantics);
      if (!steps) continue;
      if ((this.#size += steps.values.length) > MOST_VALUES) throw new Doubt('the result is too large');
      const series = { labels: call.name === 'last_over_time' ? named : labels, signature, ...steps };
      getOrCreate(this.#results, call, () => []).push(series);
    }
  }

  /** Once. The grid begins at step `offset` of a longer one. What is no measurement is dropped. */
  finish(offset: number): LabelledSamples[] {
    return this.#evaluate(this.#program.root)
      .map((series) => compacted(series, offset))
      .filter(({ values }) => values.length > 0);
  }

  /** Each node has its own values, so they are changed in place. */
  #evaluate(node: Node): Series[] {
    if (node.type === 'call') {
      const all = this.#results.get(node) ?? [];
      return node.name === 'last_over_time' ? all : [...bySignature(all).values()];
    }
    const left = this.#evaluate(node.left);
    if ('number' in node) {
      const { type, number } = node;
      for (const { values } of left) {
        for (let at = 0; at < values.length; at++) {
          const value = values[at] ?? NaN;
          if (!Number.isNaN(value)) values[at] = type === '==' ? Number(value === number) : Math.max(value, number);
        }
      }
      return unnamed(left);
    }
    const right = this.#evaluate(node.right);
    if (node.type === 'or') return union(left, right);
    const others = bySignature(right);
    const { type } = node;
    return (type === 'and' ? left : unnamed(left)).filter((series) => {
      const other = others.get(series.signature);
      if (other) combine(type, series, other);
      return other;
    });
  }
}

function stepsOf(call: Call, samples: RawSamples, grid: Grid, semantics: Semantics): Steps | undefined {
  const { times, values, count } = samples;
  const [start, step] = [grid.start * 1000, grid.step * 1000];
  const first = Math.max(0, Math.ceil(((times[0] ?? NaN) - start) / step));
  const last = Math.min(grid.length - 1, Math.floor(((times[count - 1] ?? NaN) + call.range - start) / step));
  if (count === 0 || last < first) return undefined;

  const results = new Float64Array(last - first + 1);
  const { includesStart, prefersZero } = semantics;
  const range: Range = { includesStart, prefersZero, times, values, first: 0, last: 0, start: NaN, end: NaN };
  const reach = includesStart ? call.range : call.range - 1;
  for (let index = first, from = 0, to = 0; index <= last; index++) {
    const end = start + index * step;
    while (to < count && (times[to] ?? NaN) <= end) to++;
    while (from < to && (times[from] ?? NaN) < end - reach) from++;
    range.first = from;
    range.last = to - 1;
    range.start = end - call.range;
    range.end = end;
    results[index - first] = from < to ? call.apply(range) : NaN;
  }
  return { first, values: results };
}

function valueAt({ first, values }: Steps, index: number): number {
  return index >= first && index < first + values.length ? (values[index - first] ?? NaN) : NaN;
}

function combine(operator: 'and' | 'unless' | '-' | '/', { first, values }: Steps, other: Steps): void {
  for (let at = 0; at < values.length; at++) {
    const left = values[at] ?? NaN;
    const right = valueAt(other, first + at);
    if (operator === '-') values[at] = left - right;
    else if (operator === '/') values[at] = left / right;
    else if (Number.isNaN(right) === (operator === 'and')) values[at] = NaN;
  }
}

/** All of the left, and the right in the steps in which the left has nothing with its signature. */
function union(left: Series[], right: Series[]): Series[] {
  if (right.length === 0) return left;
  const known = groupBy(left, ({ signature }) => signature);
  const added = right.filter((series) => {
    const alike = known.get(series.signature) ?? [];
    for (const other of alike) combine('unless', series, other);
    const same = alike.find(({ labels }) => labels.__name__ === series.labels.__name__);
    if (same) Object.assign(same, overlaid(same, series));
    return !same;
  });
  return [...left, ...added];
}

function overlaid(upper: Steps, lower: Steps): Steps {
  const first = Math.min(upper.first, lower.first);
  const end = Math.max(upper.first + upper.values.length, lower.first + lower.values.length);
  const values = new Float64Array(end - first);
  for (let index = first; index < end; index++) {
    const value = valueAt(upper, index);
    values[index - first] = Number.isNaN(value) ? valueAt(lower, index) : value;
  }
  return { first, values };
}

/** Whether series that differ only in their names are an error is for the store to say. */
function bySignature(all: Series[]): Map<string, Series> {
  const found = new Map(all.map((series) => [series.signature, series]));
  if (found.size < all.length) throw new Doubt('two series differ only in their names');
  return found;
}

function unnamed(all: Series[]): Series[] {
  return [...bySignature(all).values()].map((series) => ({ ...series, labels: withoutName(series.labels) }));
}

function withoutName(labels: Labels): Labels {
  const rest: Record<string, string | undefined> = {};
  for (const name in labels) if (name !== '__name__') rest[name] = labels[name];
  return rest;
}

function compacted({ labels, first, values }: Series, offset: number): LabelledSamples {
  const indexes = new Uint32Array(values.length);
  let count = 0;
  for (let at = 0; at < values.length; at++) {
    const value = values[at] ?? NaN;
    if (!isSample(value)) continue;
    indexes[count] = offset + first + at;
    values[count++] = value;
  }
  return { labels, indexes: indexes.subarray(0, count), values: values.subarray(0, count) };
}
