// From the line items of an AWS Cost and Usage Report to what an hour of each kind of instance cost.
import { compareText, getOrCreate } from '../../../../platform/domain/collections.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { DAY, formatTime, HOUR, parseTime, toSeconds } from '../../../../platform/domain/time.ts';
import type { CapacityType } from '../../../rightsizing/domain/pricing/nodes.ts';
import { regionOfZone } from './nodes.ts';

export const REPORT_WINDOW = 30 * DAY;

export interface EffectiveRate {
  instanceType: string;
  region: string;
  capacityType: CapacityType;
  hourlyUSD: number;
}

export interface EffectiveRates {
  rates: EffectiveRate[];
  period: { start: number; end: number };
}

/** As the legacy report names them. CUR 2.0 and Parquet have the same letters in snake case. */
const COLUMNS = {
  type: 'lineItem/LineItemType',
  product: 'lineItem/ProductCode',
  usageType: 'lineItem/UsageType',
  operation: 'lineItem/Operation',
  start: 'lineItem/UsageStartDate',
  end: 'lineItem/UsageEndDate',
  hours: 'lineItem/UsageAmount',
  currency: 'lineItem/CurrencyCode',
  unblendedCost: 'lineItem/UnblendedCost',
  reservedCost: 'reservation/EffectiveCost',
  savingsPlanCost: 'savingsPlan/SavingsPlanEffectiveCost',
  instanceType: 'product/instanceType',
  regionCode: 'product/regionCode',
  region: 'product/region',
  zone: 'lineItem/AvailabilityZone',
} as const;

export type Column = keyof typeof COLUMNS;
/** Gives a cell of one row: text from CSV, also numbers and dates from Parquet. */
export type LineItem = (column: Column) => unknown;

/** A legacy report leaves out the columns that nothing in the month needed, so the others are asked for when used. */
const REQUIRED: Column[] = ['type', 'product', 'usageType', 'start', 'hours', 'unblendedCost'];

/** The effective costs hold each hour's share of the fees, so the lines for fees and negations are not counted. */
const COST_BY_TYPE = new Map<string, Column>([
  ['usage', 'unblendedCost'],
  ['discountedusage', 'reservedCost'],
  ['savingsplancoveredusage', 'savingsPlanCost'],
]);

/** Such as `EUW1-BoxUsage:m5.large`. Dedicated machines and unused capacity reservations have other names. */
const INSTANCE_USAGE = /(?:^|-)(Box|Spot)Usage(?::(.+))?$/;
/** Such as `RunInstances:0002` for Windows, whose licence would raise the average. `:SV001` only marks spot. */
const LICENSED = /^RunInstances:(?!SV)/;

/** Where each column stands in a header. */
export function findColumns(header: readonly string[]): Map<Column, number> {
  const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');
  const names = header.map(lettersOf);
  const found = new Map(
    (Object.keys(COLUMNS) as Column[])
      .map((column) => [column, names.indexOf(lettersOf(COLUMNS[column]))] as const)
      .filter(([, index]) => index >= 0),
  );
  const missing = REQUIRED.filter((column) => !found.has(column)).map((column) => COLUMNS[column]);
  if (missing.length === 0) return found;
  throw new SourceError(
    `The header lacks ${missing.join(', ')}, in this spelling or that of CUR 2.0. ` +
      'Give a Cost and Usage Report as AWS delivers it, with commas and the header first.',
  );
}

/** Adds up line items of any number in the space of the kinds of instance. */
export class Amortiser {
  readonly #now: number;
  readonly #totals = new Map<string, Omit<EffectiveRate, 'hourlyUSD'> & { cost: number; hours: number }>();
  readonly #period = { start: Infinity, end: -Infinity };

  constructor(now: number) {
    this.#now = now;
  }

  add(item: LineItem): void {
    if (textIn(item, 'product') !== 'AmazonEC2') return;
    const [, market, namedType = ''] = INSTANCE_USAGE.exec(textIn(item, 'usageType')) ?? [];
    const costColumn = market && costColumnOf(item);
    if (!costColumn || LICENSED.test(textIn(item, 'operation'))) return;

    const start = timeIn(item, 'start');
    const end = item('end') ? timeIn(item, 'end') : start + HOUR;
    if (end <= this.#now - REPORT_WINDOW || start >= this.#now) return;
    if ((textIn(item, 'currency') || 'USD') !== 'USD') throw badCell(item, 'currency', 'USD');

    const kind = {
      instanceType: textIn(item, 'instanceType') || namedType,
      region: regionIn(item),
      capacityType: market === 'Spot' ? ('spot' as const) : ('on-demand' as const),
    };
    const total = getOrCreate(this.#totals, Object.values(kind).join(' '), () => ({ ...kind, cost: 0, hours: 0 }));
    total.cost += numberIn(item, costColumn);
    total.hours += numberIn(item, 'hours');
    this.#period.start = Math.min(this.#period.start, start);
    this.#period.end = Math.max(this.#period.end, Math.min(end, this.#now));
  }

  result(): EffectiveRates {
    const rates = [...this.#totals]
      .sort(([a], [b]) => compareText(a, b))
      .filter(([, { instanceType, cost, hours }]) => instanceType && hours > 0 && cost >= 0)
      .map(([, { cost, hours, ...kind }]) => ({ ...kind, hourlyUSD: cost / hours }));
    if (rates.length > 0) return { rates, period: this.#period };
    throw new SourceError(
      `The report has no usage of Linux EC2 instances since ${formatTime(Math.floor(this.#now - REPORT_WINDOW))}. ` +
        'Check that it is still delivered, and covers the accounts of the clusters.',
    );
  }
}

/** AWS adds types of line now and then, so only one that cannot be a type is refused. */
function costColumnOf(item: LineItem): Column | undefined {
  const type = textIn(item, 'type');
  if (!/^\w+$/.test(type)) throw badCell(item, 'type', 'a word such as Usage');
  return COST_BY_TYPE.get(type.toLowerCase());
}

function regionIn(item: LineItem): string {
  const region = textIn(item, 'regionCode') || textIn(item, 'region') || regionOfZone(textIn(item, 'zone'));
  if (region) return region;
  throw badCell(item, 'regionCode', 'a region');
}

function textIn(item: LineItem, column: Column): string {
  const cell = item(column);
  return typeof cell === 'string' ? cell.trim() : '';
}

function numberIn(item: LineItem, column: Column): number {
  const text = textIn(item, column);
  const value = /^-?\d*\.?\d+(?:e[+-]?\d+)?$/i.test(text) ? Number(text) : item(column);
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw badCell(item, column, 'a number such as 0.096');
}

/** UTC unless it says otherwise. Athena writes a space for the T. */
function timeIn(item: LineItem, column: Column): number {
  const cell = item(column);
  const [, date, clock = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(?: UTC|(Z|[+-]\d\d:?\d\d))?)?$/.exec(textIn(item, column)) ?? [];
  const time = cell instanceof Date ? toSeconds(cell) : date ? parseTime(`${date}T${clock}${zone}`) : NaN;
  if (Number.isFinite(time)) return time;
  throw badCell(item, column, 'a time such as 2026-01-31T12:00:00Z');
}

function badCell(item: LineItem, column: Column, expected: string): SourceError {
  const text = textIn(item, column).slice(0, 40);
  const found = item(column) === undefined ? 'missing' : text ? JSON.stringify(text) : 'empty or of another type';
  return new SourceError(`${COLUMNS[column]} must be ${expected}, and is ${found}.`);
}

export const CUR_SERIES = {
  lastReadOK: 'kerf_pricing_cur_last_read_ok',
  lastSuccess: 'kerf_pricing_cur_last_success_timestamp_seconds',
  rates: 'kerf_pricing_cur_rates',
  periodStart: 'kerf_pricing_cur_period_start_timestamp_seconds',
  periodEnd: 'kerf_pricing_cur_period_end_timestamp_seconds',
} as const;
