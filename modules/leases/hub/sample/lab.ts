import { v7 as uuid } from 'uuid';
import { hasLeasesSince, insertEndedLeases } from '../../../../db/leases/sample.ts';
import {
  earlierRequests,
  LATELY_SPAN,
  recentRequests,
  SAMPLE_CLIENTS,
  SAMPLE_EXPORTERS,
  SAMPLE_LAB,
  SAMPLE_POLICIES,
} from '../../adapters/sample.ts';
import { DAYS_OF_HISTORY, SAMPLE_REASON } from '../../../../platform/domain/sample.ts';
import { nextArrival } from '../../../../db/leases/leases.ts';
import { put, type Draft, type LabObject } from '../../domain/lab.ts';
import { define } from '../../domain/objects.ts';
import { DAY } from '../../../../platform/domain/time.ts';
import type { LeasesHub } from '../context.ts';
import { replay } from './replay.ts';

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
