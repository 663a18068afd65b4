import { parseDuration } from '../../../../platform/domain/time.ts';
import { format } from '../../../kit/index.ts';

/** Rounded, since 0.07 * 100 is not quite 7. */
export function toPercent(share: number): number {
  return Number((share * 100).toPrecision(12));
}

export function toShare(percent: number): number {
  return Number((percent / 100).toPrecision(12));
}

/** "336h" is "14d". */
export function describeDuration(text: string): string {
  const seconds = parseDuration(text);
  return seconds === undefined ? text : format.duration(seconds);
}
