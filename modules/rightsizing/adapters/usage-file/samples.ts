import type { ResourceName } from '../../../../generated/models.ts';
import type { Choice, Readings } from './convention.ts';

/** One container's samples, oldest first and one for each time. NaN is no sample of that resource. */
export interface Samples extends Record<ResourceName, Float64Array> {
  times: Float64Array;
}

class GrowableFloats {
  #values = new Float64Array(8);
  #length = 0;

  push(value: number): void {
    if (this.#length === this.#values.length) {
      const larger = new Float64Array(this.#length * 2);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[this.#length++] = value;
  }

  view(): Float64Array {
    return this.#values.subarray(0, this.#length);
  }
}

/** Holds each cell's first reading, and on the side the second of those that have another. */
class Column {
  readonly #values = new GrowableFloats();
  #others: { positions: GrowableFloats; values: GrowableFloats } | undefined;

  push([first, second]: Readings<number>, position: number): void {
    if (first !== undefined && second !== undefined && first !== second) {
      this.#others ??= { positions: new GrowableFloats(), values: new GrowableFloats() };
      this.#others.positions.push(position);
      this.#others.values.push(second);
    }
    this.#values.push(first ?? second ?? NaN);
  }

  settle(choice: Choice): Float64Array {
    const values = this.#values.view();
    if (choice === 1 && this.#others) {
      const others = this.#others.values.view();
      this.#others.positions.view().forEach((position, index) => (values[position] = others[index] ?? NaN));
    }
    return values;
  }
}

/** Collects one container's rows in the file's order. */
export class SampleCollector {
  readonly #times = new Column();
  readonly #cpu = new Column();
  readonly #memory = new Column();
  #rows = 0;

  get rows(): number {
    return this.#rows;
  }

  add(time: Readings<number>, cpu: Readings<number>, memory: Readings<number>): void {
    this.#times.push(time, this.#rows);
    this.#cpu.push(cpu, this.#rows);
    this.#memory.push(memory, this.#rows);
    this.#rows++;
  }

  finish(dateOrder: Choice, decimalMark: Choice): Samples {
    const times = this.#times.settle(dateOrder);
    const samples = { times, cpu: this.#cpu.settle(decimalMark), memory: this.#memory.settle(decimalMark) };
    const inOrder = times.every((time, index) => time > (times[index - 1] ?? -Infinity));
    return inOrder ? samples : sortAndMerge(samples);
  }
}

/** Rows with the same time become one, with the maximum of each resource. */
function sortAndMerge({ times, cpu, memory }: Samples): Samples {
  const order = Uint32Array.from(times.keys()).sort((a, b) => (times[a] ?? 0) - (times[b] ?? 0));
  const distinct = Float64Array.from(new Set(times)).sort();
  const merged = (values: Float64Array): Float64Array => {
    const maxima = new Float64Array(distinct.length).fill(NaN);
    let index = 0;
    for (const row of order) {
      if (times[row] !== distinct[index]) index++;
      const value = values[row] ?? NaN;
      const most = maxima[index] ?? NaN;
      if (Number.isNaN(most) || value > most) maxima[index] = value;
    }
    return maxima;
  };
  return { times: distinct, cpu: merged(cpu), memory: merged(memory) };
}
