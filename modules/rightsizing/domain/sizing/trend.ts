import type { Savings, SavingsPoint, SavingsTrend } from '../../../../generated/models.ts';
import { compareText, groupBy } from '../../../../platform/domain/collections.ts';
import type { TimeRange } from '../../../../platform/domain/time-range.ts';
import { alignDown, formatTime } from '../../../../platform/domain/time.ts';
import { addSavings } from './savings.ts';

/** One team's estimated savings in one cluster. It holds until the next one for the same pair. */
export interface RunTotal extends Pick<Savings, 'cpu' | 'memory'> {
  time: number;
  cluster: string;
  team: string;
}

type Series = SavingsTrend['series'][number];

/** `totals` are oldest first, and include the last ones before the range. */
export function seriesOf(
  totals: readonly RunTotal[],
  grouping: 'none' | 'cluster' | 'team',
  range: TimeRange,
  step: number,
): Series[] {
  if (grouping === 'none') return [{ points: closingValues(totals, range, step) }];
  return [...groupBy(totals, (total) => total[grouping])]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, group]): Series => {
      const points = closingValues(group, range, step);
      return grouping === 'cluster' ? { cluster: name, points } : { team: name, points };
    });
}

function closingValues(totals: readonly RunTotal[], { from, to }: TimeRange, step: number): SavingsPoint[] {
  const latest = new Map<string, RunTotal>();
  const points: SavingsPoint[] = [];
  let savings: Savings | undefined;
  let next = 0;
  for (let start = alignDown(from, step); start < to; start += step) {
    const before = next;
    for (let total = totals[next]; total && total.time < Math.min(start + step, to); total = totals[++next]) {
      latest.set(`${total.cluster}/${total.team}`, total);
    }
    if (next > before) savings = addSavings([...latest.values()]);
    if (savings)
      points.push({ time: formatTime(start), cpu: savings.cpu, memory: savings.memory, total: savings.total });
  }
  return points;
}
