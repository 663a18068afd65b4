// The cron dialect of Kubernetes CronJobs. croner accepts more and reads some of it differently (`?`, `5/15`), so a
// schedule is checked here and handed over as plain lists of numbers.
import { unique } from '../../../../platform/domain/collections.ts';

interface Field {
  name: string;
  min: number;
  max: number;
  /** From `min` upwards. */
  names?: string[];
}

const FIELDS: Field[] = [
  { name: 'minute', min: 0, max: 59 },
  { name: 'hour', min: 0, max: 23 },
  { name: 'day', min: 1, max: 31 },
  { name: 'month', min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { name: 'weekday', min: 0, max: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
];

const SHORTHANDS = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
]);

const ITEM = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(0*[1-9]\d*))?$/;
const EVERY_VALUE = /^[*?](?:\/0*1)?$/;

interface Refusal {
  problem: string;
}

export function parseCron(schedule: string): { pattern: string } | Refusal {
  const texts = (SHORTHANDS.get(schedule) ?? schedule).split(' ').filter(Boolean);
  if (texts.length !== FIELDS.length) {
    return { problem: 'must be five cron fields, such as "0 2 * * sat", or a shorthand such as @daily' };
  }
  const lists: string[] = [];
  for (const [index, field] of FIELDS.entries()) {
    const items = texts[index]?.split(',') ?? [];
    const values: number[] = [];
    for (const item of items) {
      const expanded = expand(item, field);
      if ('problem' in expanded) return expanded;
      values.push(...expanded);
    }
    // A star differs from the full list: when neither the day nor the weekday has one, either of them may match.
    lists.push(items.some((item) => EVERY_VALUE.test(item)) ? '*' : unique(values).join(','));
  }
  return { pattern: lists.join(' ') };
}

function expand(item: string, field: Field): number[] | Refusal {
  const match = ITEM.exec(item);
  if (!match) return { problem: `has an unreadable ${field.name}. Write *, 1, 1-5 or */2, with commas between` };
  const [, from, to, step] = match;

  const first = from === undefined ? field.min : valueOf(from, field);
  const isOpenEnded = from === undefined || (to === undefined && step !== undefined);
  const last = isOpenEnded ? field.max : valueOf(to ?? from, field);
  if (first === undefined || last === undefined) {
    const names = field.names ? ` or ${field.names.join(', ')}` : '';
    return { problem: `has an unknown ${field.name}. Use ${field.min} to ${field.max}${names}` };
  }
  if (first > last) return { problem: `has a range of ${field.name}s that runs backwards. Split it into two` };

  const values = [];
  for (let value = first; value <= last; value += Number(step ?? 1)) values.push(value);
  return values;
}

function valueOf(text: string, { min, max, names = [] }: Field): number | undefined {
  const value = /^\d+$/.test(text) ? Number(text) : min + names.indexOf(text.toLowerCase());
  return value >= min && value <= max ? value : undefined;
}
