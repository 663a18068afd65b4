// When a message is tried again, and when a channel may take the next one.
import { HOUR, MINUTE } from '../../../platform/domain/time.ts';

export const SEND_TIMEOUT = 15;
export const RATE_PER_MINUTE = 20;
export const FIRST_RETRY = 30;
export const RETRY_WINDOW = HOUR;
const LONGEST_RETRY = 15 * MINUTE;

export interface Attempt {
  /** `unavailable` may pass by itself; `rejected` will not. */
  result: 'sent' | 'unavailable' | 'rejected';
  httpStatus?: number;
  /** Never holds the URL or the secret. */
  error?: string;
  /** The header, as it was sent. */
  retryAfter?: string;
}

export interface Verdict {
  status: 'sent' | 'failed' | 'retrying';
  retryAt?: number;
  /** The receiver asked for a rest, and that holds for all of the channel's messages. */
  restUntil?: number;
}

export function resultOf(httpStatus: number): Attempt['result'] {
  if (httpStatus >= 200 && httpStatus < 300) return 'sent';
  return httpStatus === 429 || httpStatus >= 500 ? 'unavailable' : 'rejected';
}

/** `attempts` counts the one that has just ended. */
export function judge(
  attempt: Attempt,
  { attempts, firstAttemptAt }: { attempts: number; firstAttemptAt: number },
  now: number,
  firstRetry = FIRST_RETRY,
): Verdict {
  if (attempt.result !== 'unavailable') return { status: attempt.result === 'sent' ? 'sent' : 'failed' };
  const deadline = firstAttemptAt + RETRY_WINDOW;
  const asked = parseRetryAfter(attempt.retryAfter, now);
  const restUntil = asked && Math.min(asked, now + RETRY_WINDOW);
  const retryAt = asked ?? Math.min(now + Math.min(firstRetry * 2 ** (attempts - 1), LONGEST_RETRY), deadline);
  return now < deadline && retryAt <= deadline
    ? { status: 'retrying', retryAt, restUntil }
    : { status: 'failed', restUntil };
}

/** Seconds or an HTTP date. One that asks for no wait at all is ignored, so that the usual delay holds. */
function parseRetryAfter(header = '', now: number): number | undefined {
  const time = /^\d+$/.test(header) ? now + Number(header) : header.endsWith('GMT') ? Date.parse(header) / 1000 : NaN;
  return time > now ? time : undefined;
}

/** Counts an attempt made now. The window slides, so no 60 seconds hold more than the rate. */
export function takeTurn(recent: readonly number[], now: number, rate: number): { recent: number[]; readyAt: number } {
  const kept = [...recent.filter((time) => time > now - MINUTE), now].slice(-rate);
  return { recent: kept, readyAt: kept.length < rate ? now : (kept[0] ?? now) + MINUTE };
}
