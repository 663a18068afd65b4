// A lease's spec can change on both sides. These tell an edit in the cluster from a change that the hub has made.
import type { LeaseSpec } from '../../../../generated/models.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { parseDuration } from '../../../../platform/domain/time.ts';
import { timesOf } from '../request.ts';
import { normalizeTimes } from '../times.ts';
import { SYNCED_SPEC, type ClusterLease } from './objects.ts';

const CHANGEABLE = ['clientRef', 'duration', 'beginTime', 'endTime', 'sharedWith'] as const;

export function syncedSpecOf(spec: LeaseSpec): string {
  return JSON.stringify(Object.fromEntries(CHANGEABLE.map((field) => [field, spec[field]])));
}

/** Undefined for a lease that has never been in step, or whose annotation was lost. */
export function editedFields({ metadata, spec }: ClusterLease): string[] | undefined {
  try {
    const synced = JSON.parse(metadata.annotations?.[SYNCED_SPEC] ?? '') as Partial<LeaseSpec>;
    return CHANGEABLE.filter((field) => !isSameJson(spec?.[field], synced[field]));
  } catch {
    return undefined;
  }
}

/** The hub's spec, in the cluster's spelling wherever the two mean the same, so that `10m` does not become `10m0s`. */
export function specInStep(own: LeaseSpec, hub: LeaseSpec): LeaseSpec {
  const choose = <Field extends keyof LeaseSpec>(
    field: Field,
    meaningOf: (value: LeaseSpec[Field]) => unknown,
  ): LeaseSpec[Field] => (isSameJson(meaningOf(own[field]), meaningOf(hub[field])) ? own : hub)[field];
  const { duration, beginTime, endTime } = hasSameTimes(own, hub) ? own : hub;
  return {
    ...own,
    ...{ duration, beginTime, endTime },
    clientRef: hub.clientRef,
    selector: choose('selector', (selector = {}) => selector),
    exporterRef: choose('exporterRef', (ref) => ref?.name ?? ''),
    allowDisabled: choose('allowDisabled', Boolean),
    maxWait: choose('maxWait', (text = '') => parseDuration(text)),
    sharedWith: choose('sharedWith', (names = []) => names),
    release: own.release === true ? true : choose('release', Boolean),
  };
}

function hasSameTimes(own: LeaseSpec, hub: LeaseSpec): boolean {
  try {
    return isSameJson(normalizeTimes(timesOf(own)), normalizeTimes(timesOf(hub)));
  } catch (error) {
    if (error instanceof Problem) return false;
    throw error;
  }
}
