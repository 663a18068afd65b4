// When pauses and approvals end.
import type { ApprovalRequest, Automation, AutomationUpdate } from '../../../../generated/models.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { requireTime } from '../../../../platform/domain/time-range.ts';
import { DAY } from '../../../../platform/domain/time.ts';

const APPROVAL_LASTS = { byDefault: DAY, atMost: 7 * DAY };

export function parseResumeAt({ paused, resumeAt }: AutomationUpdate, now: number): number | undefined {
  if (resumeAt === undefined) return undefined;
  const time = requireTime(resumeAt, 'invalid_resume_at');
  if (paused && time > now) return time;
  throw new Problem(400, 'invalid_resume_at', 'resumeAt must be in the future, and goes with paused: true only.');
}

/** Bringing the end of a pause forward is as good as resuming. */
export function resumesSooner(before: Automation, after: Automation): boolean {
  const endOf = ({ resumeAt }: Automation): number => (resumeAt === undefined ? Infinity : Date.parse(resumeAt));
  return !after.paused || (before.paused && endOf(after) < endOf(before));
}

export function parseApprovalExpiry({ expiresAt }: ApprovalRequest, now: number): number {
  if (expiresAt === undefined) return now + APPROVAL_LASTS.byDefault;
  const time = requireTime(expiresAt, 'invalid_expiry');
  if (time > now && time <= now + APPROVAL_LASTS.atMost) return time;
  throw new Problem(400, 'invalid_expiry', `expiresAt must be within the next ${APPROVAL_LASTS.atMost / DAY} days.`);
}
