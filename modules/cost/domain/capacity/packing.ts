// First-fit-decreasing, one bin at a time: each takes, in order, every remaining pod that still fits. That places the
// pods just as going pod by pod does, and lets a bin be repeated for as long as its pods last, so that the work grows
// with the number of different sizes and not with the number of pods.
import { getOrCreate } from '../../../../platform/domain/collections.ts';
import type { Size } from './amounts.ts';

/** Some pods, or some bins, of one size. */
export interface Lot extends Size {
  count: number;
}

export function fits(size: Size, room: Size): boolean {
  return size.cpu <= room.cpu && size.memory <= room.memory;
}

/** Makes the two resources comparable, as shares of the most that any node has of each. */
export function bulkOf({ cpu, memory }: Size, largest: Size): number {
  return cpu / Math.max(1, largest.cpu) + memory / Math.max(1, largest.memory);
}

/** Returns what is in the bins. Pods that do not fit into an empty one are left out. */
export function pack(pods: readonly Lot[], room: Size, largest: Size): Lot[] {
  const waiting = new Waiting(bulkiestFirst(pods, largest));
  const bins: Lot[] = [];
  for (;;) {
    const free = { ...room };
    const taken: { at: number; lot: Lot; count: number }[] = [];
    for (let next = waiting.firstThatFits(free, 0); next; next = waiting.firstThatFits(free, next.at + 1)) {
      const { lot } = next;
      const count = Math.min(lot.count, timesInto(lot.cpu, free.cpu), timesInto(lot.memory, free.memory));
      free.cpu -= count * lot.cpu;
      free.memory -= count * lot.memory;
      taken.push({ ...next, count });
    }
    if (taken.length === 0) return bins;

    const copies = taken.reduce((most, { lot, count }) => Math.min(most, Math.floor(lot.count / count)), Infinity);
    for (const { at, count } of taken) waiting.remove(at, count * copies);
    bins.push({ cpu: room.cpu - free.cpu, memory: room.memory - free.memory, count: copies });
  }
}

function timesInto(amount: number, free: number): number {
  return amount === 0 ? Infinity : Math.floor(free / amount);
}

function bulkiestFirst(pods: readonly Lot[], largest: Size): Lot[] {
  const bySize = new Map<string, Lot>();
  for (const { cpu, memory, count } of pods) {
    const lot = getOrCreate(bySize, `${cpu}/${memory}`, () => ({ cpu, memory, count: 0 }));
    // Beyond this, taking some away would not make them fewer.
    lot.count = Math.min(lot.count + count, Number.MAX_SAFE_INTEGER);
  }
  return [...bySize.values()].sort(
    (a, b) => bulkOf(b, largest) - bulkOf(a, largest) || b.cpu - a.cpu || b.memory - a.memory,
  );
}

/** The pods without a bin, under a binary tree that knows the least CPU and memory in each stretch of them. */
class Waiting {
  readonly #lots: Lot[];
  readonly #firstLeaf: number;
  readonly #cpu: Float64Array;
  readonly #memory: Float64Array;

  constructor(lots: Lot[]) {
    this.#lots = lots;
    this.#firstLeaf = 2 ** Math.ceil(Math.log2(lots.length + 1));
    this.#cpu = new Float64Array(2 * this.#firstLeaf).fill(Infinity);
    this.#memory = this.#cpu.slice();
    for (const [at, lot] of lots.entries()) this.#set(at, lot);
  }

  firstThatFits({ cpu, memory }: Size, from: number): { at: number; lot: Lot } | undefined {
    for (let node = this.#firstLeaf + from; ;) {
      if ((this.#cpu[node] ?? Infinity) <= cpu && (this.#memory[node] ?? Infinity) <= memory) {
        const at = node - this.#firstLeaf;
        const lot = at >= 0 && this.#lots[at];
        if (lot) return { at, lot };
        node *= 2;
      } else {
        // On to the stretch that follows this one.
        while (node % 2 === 1) node >>= 1;
        if (node === 0) return undefined;
        node++;
      }
    }
  }

  remove(at: number, count: number): void {
    const lot = this.#lots[at];
    if (lot && (lot.count -= count) <= 0) this.#set(at, { cpu: Infinity, memory: Infinity });
  }

  #set(at: number, size: Size): void {
    let node = this.#firstLeaf + at;
    this.#cpu[node] = size.cpu;
    this.#memory[node] = size.memory;
    while ((node >>= 1) > 0) {
      this.#cpu[node] = Math.min(this.#cpu[2 * node] ?? Infinity, this.#cpu[2 * node + 1] ?? Infinity);
      this.#memory[node] = Math.min(this.#memory[2 * node] ?? Infinity, this.#memory[2 * node + 1] ?? Infinity);
    }
  }
}
