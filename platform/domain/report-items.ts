// The rules for an agent's reports that their schemas do not state.
import type { Event, WorkloadRef, WorkloadStatus } from '../../generated/models.ts';
import { Problem } from './problem.ts';
import { requireTime } from './time-range.ts';

const CODE = 'invalid_item';
/** Each becomes a part of a workload's id. */
const NAMESPACE = /^[^/]{1,63}$/;
const NAME = /^[^/]{1,253}$/;

export function refuseBadStatuses(items: readonly WorkloadStatus[]): void {
  for (const [index, { workload }] of items.entries()) refuseBadNames(workload, index);
}

export function refuseBadEvents(items: readonly Event[]): void {
  for (const [index, { workload, time }] of items.entries()) {
    refuseBadNames(workload, index);
    requireTime(time, CODE);
  }
}

function refuseBadNames({ namespace, name }: WorkloadRef, index: number): void {
  if (NAMESPACE.test(namespace) && NAME.test(name)) return;
  const rule = 'needs a namespace of 1 to 63 characters and a name of 1 to 253, neither with a slash';
  throw new Problem(400, CODE, `items.${index}.workload ${rule}.`);
}
