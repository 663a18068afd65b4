import { alignDown, DAY, formatTime, startOfMonth } from '../../../../platform/domain/time.ts';

export const RANGES = [
  { value: '30d', label: '30 days' },
  { value: '90d', label: '90 days' },
  { value: 'month', label: 'This month' },
  { value: 'last-month', label: 'Last month' },
  { value: '12m', label: '12 months' },
] as const;

type RangeName = (typeof RANGES)[number]['value'];

/** Each starts with a UTC day. Without `to`, it runs until now. */
export function rangeOf(name: RangeName, now: number): { from: string; to?: string } {
  const monthsAgo = (months: number): string => formatTime(startOfMonth(now, -months));
  const daysAgo = (days: number): string => formatTime(alignDown(now, DAY) - days * DAY);
  return {
    '30d': { from: daysAgo(29) },
    '90d': { from: daysAgo(89) },
    month: { from: monthsAgo(0) },
    'last-month': { from: monthsAgo(1), to: monthsAgo(0) },
    '12m': { from: monthsAgo(11) },
  }[name];
}
