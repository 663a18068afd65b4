export function getOrCreate<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), () => []).push(item);
  return groups;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function unlessEmpty<T extends object | string>(value: T | undefined): T | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

export function sumOf<T>(items: Iterable<T>, valueOf: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += valueOf(item);
  return sum;
}

/** The first of the items with the highest score. */
export function maxBy<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  for (const item of items) if (best === undefined || scoreOf(item) > scoreOf(best)) best = item;
  return best;
}

/** Fills batches in order, up to `capacity` each. An item heavier than that gets a batch to itself. */
export function inBatches<T>(items: Iterable<T>, capacity: number, weightOf: (item: T) => number = () => 1): T[][] {
  const batches: T[][] = [];
  let load = Infinity;
  for (const item of items) {
    if (load + weightOf(item) > capacity) {
      batches.push([]);
      load = 0;
    }
    batches.at(-1)?.push(item);
    load += weightOf(item);
  }
  return batches;
}

/** The same items, but each is already being produced while the one before it is used. */
export async function* readAhead<T>(items: AsyncIterator<T>): AsyncGenerator<T> {
  for (let item = await items.next(); !item.done;) {
    const next = items.next();
    // A failure is thrown when its item is due, and is nobody's if the caller has stopped by then.
    next.catch(() => undefined);
    yield item.value;
    item = await next;
  }
}

/** The same order on every machine, unlike `localeCompare`. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
