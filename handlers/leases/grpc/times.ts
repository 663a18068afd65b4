// Times and durations, between protobuf's form and that of the CRDs.
import { Problem } from '../../../platform/domain/problem.ts';
import { END_OF_9999, formatDuration, formatTime, parseDuration, parseTime } from '../../../platform/domain/time.ts';

/** A Duration, a Timestamp or a Time. */
export interface WireTime {
  seconds: number;
  nanos: number;
}

export function wireSeconds(seconds: number): WireTime {
  return { seconds: Math.floor(seconds), nanos: 0 };
}

export function wireTime(text: string | undefined): WireTime | undefined {
  return text === undefined ? undefined : wireSeconds(parseTime(text));
}

export function wireDuration(text: string | undefined): WireTime | undefined {
  return text === undefined ? undefined : wireSeconds(parseDuration(text) ?? 0);
}

export function readTime(field: string, time: WireTime | undefined): string | undefined {
  if (time === undefined) return undefined;
  if (time.seconds >= 0 && time.seconds <= END_OF_9999) return formatTime(time.seconds);
  throw new Problem(400, 'invalid_request', `${field} must lie between the years 1970 and 9999.`);
}

export function readDuration(duration: WireTime | undefined): string | undefined {
  if (duration === undefined) return undefined;
  if (duration.seconds >= 0) return formatDuration(duration.seconds);
  throw new Problem(400, 'invalid_request', 'duration must not be negative.');
}
