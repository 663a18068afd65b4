// The statuses that the agent writes. What changes all the time is written only when it has moved far enough.
import type { ExporterStatus, LeaseStatus, ReportOutcome } from '../../../../generated/models.ts';
import { withConditions } from '../../../../platform/domain/kubernetes/conditions.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import type { ObjectMeta } from '../../../../platform/domain/kubernetes/objects.ts';
import { MINUTE, parseTime } from '../../../../platform/domain/time.ts';
import { formatMoment } from '../times.ts';

export type Refusal = Pick<ReportOutcome, 'code' | 'message'>;

const LAST_SEEN_LAG = 5 * MINUTE;
/** Every hand-over moves every waiter, which would be a write for each of them. */
const PLACE_LAG = 0.1;

/** The refusals that may pass without the lease changing. Any other ends it. */
const PASSING: Partial<Record<string, string>> = {
  not_found: 'ClientNotFound',
  too_many_leases: 'TooManyLeases',
  name_in_use: 'NameInUse',
};

export function exporterStatusToWrite(current: ExporterStatus = {}, wanted: ExporterStatus): ExporterStatus {
  const lag = parseTime(wanted.lastSeen ?? '') - parseTime(current.lastSeen ?? '');
  return lag < LAST_SEEN_LAG && isSameJson({ ...wanted, lastSeen: current.lastSeen }, current) ? current : wanted;
}

export function leaseStatusToWrite(current: LeaseStatus | undefined, wanted: LeaseStatus): LeaseStatus {
  const [shown, place] = [current?.queuePosition, wanted.queuePosition];
  if (!current || shown === undefined || place === undefined || shown === place) return wanted;
  const isClose = Math.abs(shown - place) < place * PLACE_LAG;
  return isClose && isSameJson(withoutPlace(current), withoutPlace(wanted)) ? current : wanted;
}

function withoutPlace({ conditions = [], ...status }: LeaseStatus): object {
  return { ...status, queuePosition: undefined, conditions: conditions.map((one) => ({ ...one, message: '' })) };
}

/** `jmp admin get lease` fails on a condition without an `observedGeneration`. */
export function observed(status: LeaseStatus, { generation }: ObjectMeta): LeaseStatus {
  return { ...status, conditions: status.conditions?.map((one) => ({ ...one, observedGeneration: generation })) };
}

/** For a lease that the hub has not taken. */
export function refusedLeaseStatus(current: LeaseStatus | undefined, refusal: Refusal, now: number): LeaseStatus {
  const { code = '', message = '' } = refusal;
  const only = (type: string, reason: string): LeaseStatus['conditions'] =>
    withConditions(current?.conditions, [{ type, status: 'True' as const, reason, message }], now);
  const passing = PASSING[code];
  if (passing) return { ended: false, conditions: only('Pending', passing) };
  const conditions =
    code === 'reservation_clash'
      ? only('Unsatisfiable', 'ReservationClash')
      : only('Invalid', code === 'invalid_selector' ? 'InvalidSelector' : 'InvalidSpec');
  return { ended: true, endTime: formatMoment(now), conditions };
}
