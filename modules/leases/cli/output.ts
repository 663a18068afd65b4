import { show } from '../../../platform/cli/output.ts';
import type { OutputFlags } from './options.ts';

type Named = { metadata: { name: string } } | { name: string };

/** As `show`, with `-o name` for bare names, one on each line. */
export function print(
  { output }: OutputFlags,
  data: Named | { items: Named[] },
  describe: () => string[],
): Promise<void> {
  if (output !== 'name') return show({ output }, data, describe);
  const objects = 'items' in data ? data.items : [data];
  return show({ output: 'table' }, data, () => objects.map((one) => ('name' in one ? one : one.metadata).name));
}

export function pairsText(pairs: Record<string, string> = {}): string {
  return Object.entries(pairs)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(',');
}

/** A line for each field that has a value. */
export function fieldLines(fields: Record<string, string | undefined>): string[] {
  const given = Object.entries(fields).filter(([, value]) => value);
  const width = Math.max(...given.map(([title]) => title.length)) + 3;
  return given.map(([title, value = '']) => `${title}:`.padEnd(width) + value);
}
