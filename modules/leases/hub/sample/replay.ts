// Runs the real scheduler over requests from the past, from one event to the next.
import { v7 as uuid } from 'uuid';
import type { SampleRequest } from '../../adapters/sample.ts';
import { release } from '../../domain/changes.ts';
import { draftOf, isHolding, put, type Draft, type Lab, type LabLease } from '../../domain/lab.ts';
import { addLease } from '../../domain/request.ts';
import { schedule } from '../../domain/schedule.ts';
import type { Moment } from '../../domain/settings.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { answer } from './exporters.ts';

/** `requests` are in order of time. The lab comes back as it stands at `now`, and the leases in order of arrival. */
export function replay(
  start: Lab,
  requests: readonly SampleRequest[],
  { now, settings }: Moment,
): { lab: Lab; ended: LabLease[] } {
  let draft = draftOf(start);
  const ended: LabLease[] = [];
  const releaseAt = (lease: LabLease): number =>
    isHolding(lease) ? lease.grantedAt + (requests[lease.arrival]?.usedFor ?? Infinity) : Infinity;

  const began = requests[0]?.time ?? Infinity;
  for (let time = began, next = 0; time <= now;) {
    for (const lease of draft.leases.values()) {
      if (releaseAt(lease) <= time) put(draft.leases, release(lease, lease.client, time));
    }
    for (let request; (request = requests[next]) && request.time <= time; next++) ask(draft, request, next);

    let dueAt: number | undefined;
    do ({ lab: draft, dueAt } = schedule(draft, { now: time, upSince: began, settings }));
    while (answer(draft, time));

    for (const lease of [...draft.leases.values()].filter(({ endedAt }) => endedAt !== undefined)) {
      ended.push(lease);
      draft.leases.delete(lease.name);
    }
    time = Math.min(dueAt ?? Infinity, requests[next]?.time ?? Infinity, ...[...draft.leases.values()].map(releaseAt));
  }
  return { lab: draft, ended: ended.sort((a, b) => a.arrival - b.arrival) };
}

function ask(draft: Draft, { time, spec }: SampleRequest, arrival: number): void {
  const uid = uuid();
  try {
    addLease(draft, { name: uid, uid, labels: {}, origin: 'hub', createdAt: time, version: 1, arrival }, spec, time);
  } catch (error) {
    // Someone has changed the lab, as by deleting the client.
    if (!(error instanceof Problem)) throw error;
  }
}
