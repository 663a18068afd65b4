// The static price file, once its YAML or JSON has been parsed.
import type { Offer } from './offers.ts';

type Path = readonly string[];
type Size = Pick<Offer, 'vcpu' | 'memoryGiB' | 'gpus'>;

/** No machine costs this much an hour, or has this many of anything. */
const LARGEST = 100_000;

export class PriceFileFault extends Error {
  readonly path: Path;

  constructor(path: Path, fault: string) {
    super(`${path.join('.') || 'The file'} ${fault}`);
    this.path = path;
  }
}

/** Other keys at the top are allowed, for notes and YAML anchors. Further down they would be misspellings. */
export function offersIn(file: unknown): Offer[] {
  const top = new Map(entriesOf(file, []));
  if ((top.get('currency') ?? 'USD') !== 'USD') throw new PriceFileFault(['currency'], 'must be USD, or left out.');
  const sizes = new Map(
    entriesOf(top.get('instanceTypes') ?? {}, ['instanceTypes']).map(([type, size]) => [
      type.toLowerCase(),
      sizeIn(size, ['instanceTypes', type]),
    ]),
  );
  const offers = entriesOf(top.get('regions') ?? {}, ['regions']).flatMap(([region, types]) =>
    entriesOf(types, ['regions', region]).map(([instanceType, prices]) => ({
      region,
      instanceType,
      ...sizes.get(instanceType.toLowerCase()),
      ...pricesIn(prices, ['regions', region, instanceType]),
    })),
  );
  if (offers.length > 0) return offers;
  throw new PriceFileFault([], 'has no prices. Give them as regions.<region>.<instance type>.onDemand.');
}

function sizeIn(value: unknown, path: Path): Size {
  const fields = fieldsOf(value, path, ['vcpu', 'memoryGiB', 'gpus']);
  const [vcpu, memoryGiB, gpus] = ['vcpu', 'memoryGiB', 'gpus'].map((name) => optionalNumber(fields, name, path));
  if (!vcpu || !memoryGiB) throw new PriceFileFault(path, 'needs vcpu and memoryGiB, both above 0.');
  return { vcpu, memoryGiB, gpus };
}

function pricesIn(value: unknown, path: Path): Pick<Offer, 'onDemand' | 'spot' | 'spotByZone'> {
  const fields = fieldsOf(value, path, ['onDemand', 'spot', 'spotByZone']);
  const [onDemand, spot] = ['onDemand', 'spot'].map((name) => optionalNumber(fields, name, path));
  const zones = [...path, 'spotByZone'];
  const spotByZone = entriesOf(fields.get('spotByZone') ?? {}, zones).map(([zone, price]): [string, number] => [
    zone,
    numberIn(price, [...zones, zone]),
  ]);
  if (onDemand !== undefined || spot !== undefined || spotByZone.length > 0) return { onDemand, spot, spotByZone };
  throw new PriceFileFault(path, 'has no price. Give onDemand, spot or spotByZone.');
}

function entriesOf(value: unknown, path: Path): [string, unknown][] {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return Object.entries(value);
  throw new PriceFileFault(path, `must be a mapping of names to values, and is ${describe(value)}.`);
}

function fieldsOf(value: unknown, path: Path, allowed: string[]): Map<string, unknown> {
  const fields = new Map(entriesOf(value, path));
  const stray = [...fields.keys()].find((name) => !allowed.includes(name));
  if (stray === undefined) return fields;
  throw new PriceFileFault([...path, stray], `is not a known field. Those are ${allowed.join(', ')}.`);
}

function optionalNumber(fields: Map<string, unknown>, name: string, path: Path): number | undefined {
  const value = fields.get(name) ?? undefined;
  return value === undefined ? undefined : numberIn(value, [...path, name]);
}

/** AWS gives its prices as text, and scripts pass them on that way. */
function numberIn(value: unknown, path: Path): number {
  const number = typeof value === 'string' && /^\d+(?:\.\d+)?$/.test(value.trim()) ? Number(value) : value;
  if (typeof number === 'number' && number >= 0 && number <= LARGEST) return number;
  throw new PriceFileFault(path, `must be a number from 0 to ${LARGEST}, such as 0.096, and is ${describe(value)}.`);
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return 'empty';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a mapping';
  return typeof value === 'number' ? String(value) : JSON.stringify(value).slice(0, 40);
}
