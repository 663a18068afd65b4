import { v7 as uuid } from 'uuid';
import { nextArrival } from '../../../db/leases/leases.ts';
import { listPulses } from '../../../db/leases/namespaces.ts';
import { hasLeasesSince, insertEndedLeases } from '../../../db/leases/sample.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { DAYS_OF_HISTORY, SAMPLE_REASON } from '../../../platform/domain/sample.ts';
import { DAY } from '../../../platform/domain/time.ts';
import {
  earlierRequests,
  LATELY_SPAN,
  recentRequests,
  SAMPLE_CLIENTS,
  SAMPLE_EXPORTERS,
  SAMPLE_LAB,
  SAMPLE_POLICIES,
  type SampleRequest,
} from '../adapters/sample.ts';
import { release } from '../domain/changes.ts';
import { isBehind, registered, reported, streamOpened, told } from '../domain/exporter-state.ts';
import {
  put,
  draftOf,
  isHolding,
  holdersOf,
  type Draft,
  type LabObject,
  type Lab,
  type LabLease,
  type LabExporter,
} from '../domain/lab.ts';
import { define } from '../domain/objects.ts';
import { addLease } from '../domain/request.ts';
import { schedule } from '../domain/schedule.ts';
import type { Moment } from '../domain/settings.ts';
import type { LeasesHub } from './context.ts';

/** A new lab gets a month of leases. One that has been quiet for hours, as on the next day's start, gets busy again. */
export async function addSampleLab(hub: LeasesHub): Promise<void> {
  const request = { namespace: SAMPLE_LAB, creates: true, reason: SAMPLE_REASON };
  await hub.labs.change(request, async (change) => {
    const { tx, draft, isNew } = change;
    const now = Math.floor(change.now);
    if (isNew) furnish(draft, now - (DAYS_OF_HISTORY + 1) * DAY);
    else if (await hasLeasesSince(tx, SAMPLE_LAB, now - LATELY_SPAN)) return;

    const { lab, ended } = replay(draft, [...(isNew ? earlierRequests(now) : []), ...recentRequests(now)], change);
    await insertEndedLeases(tx, SAMPLE_LAB, ended);
    for (const exporter of lab.exporters.values()) put(draft.exporters, exporter);
    for (const lease of lab.leases.values()) put(draft.leases, { ...lease, arrival: await nextArrival(tx) });
  });
}

function furnish(draft: Draft, createdAt: number): void {
  const metadataOf = ({ name, labels }: Pick<LabObject, 'name' | 'labels'>): LabObject => ({
    name,
    labels,
    uid: uuid(),
    createdAt,
    version: 1,
    origin: 'hub',
  });
  for (const exporter of SAMPLE_EXPORTERS) define(draft, 'exporters', metadataOf(exporter), exporter.spec);
  for (const client of SAMPLE_CLIENTS) define(draft, 'clients', metadataOf(client), client.spec);
  for (const policy of SAMPLE_POLICIES) define(draft, 'policies', metadataOf(policy), policy.spec);
}

/**
 * Runs the real scheduler over requests from the past, which are in order of time. The lab comes back as it stands at
 * `now`, and the leases in order of arrival.
 */
function replay(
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

/** The same on every replica, so that any of them can answer and vouch for it. */
const STREAM = 'sample';
const DRIVERS = ['power', 'serial'].map((uuid) => ({ uuid, labels: { 'jumpstarter.dev/name': uuid } }));

/** Stands in for the sample's exporters. To the scheduler they are exporters like any other, with quick hooks. */
export async function playExporters(hub: LeasesHub): Promise<void> {
  if (!(await listPulses(hub.db)).some(({ name }) => name === SAMPLE_LAB)) return;
  const { labs, streams } = hub;
  streams.add(STREAM);
  if (unanswered((await labs.read(SAMPLE_LAB)).lab).length === 0) return;
  await labs.change({ namespace: SAMPLE_LAB }, ({ draft, now }) => answer(draft, now));
}

/** Each connects, hears where it stands and reports. False if none had to. */
function answer(draft: Draft, now: number): boolean {
  const holders = holdersOf(draft);
  const exporters = unanswered(draft);
  for (const before of exporters) {
    const holder = holders.get(before.name);
    let exporter = before.stream ? before : streamOpened(registered(before, DRIVERS, now), STREAM, now);
    while (isBehind(exporter, holder)) exporter = told(exporter, holder, now);
    put(draft.exporters, reported(exporter, { state: holder ? 'LeaseReady' : 'Available' }, now));
  }
  return exporters.length > 0;
}

/** A real exporter that has connected under one of the names speaks for itself. */
function unanswered(lab: Lab): LabExporter[] {
  const holders = holdersOf(lab);
  return SAMPLE_EXPORTERS.filter(({ isOffline }) => !isOffline)
    .flatMap(({ name }) => lab.exporters.get(name) ?? [])
    .filter((one) => one.stream === undefined || (one.stream === STREAM && isBehind(one, holders.get(one.name))));
}
