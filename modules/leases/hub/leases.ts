// What a client, a user or an admin does to a lease, over REST and gRPC alike.
import { v7 as uuid } from 'uuid';
import { findLease, nextArrival } from '../../../db/leases/leases.ts';
import type { Lease, LeaseInput, LeaseUpdate } from '../../../generated/models.ts';
import { requireNamespace, type Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { requireVersion } from '../../../platform/domain/versions.ts';
import { clientFor, leaseEnded, requireOwner, requireVisible } from '../domain/access.ts';
import { changeLease, release, type LeaseChange } from '../domain/changes.ts';
import { put, type LabLease, type LabObject } from '../domain/lab.ts';
import { leaseView } from '../domain/lease-view.ts';
import { addLease, durationOf, timesOf, type LeaseIdentity } from '../domain/request.ts';
import type { LeasesHub } from './context.ts';
import type { LabChange } from './labs.ts';
import { requireSameNamespace } from './objects.ts';
import { requireLease, type ObjectPath } from './reading.ts';

export function createLease(
  hub: LeasesHub,
  caller: Caller,
  namespace: string,
  { metadata = {}, spec }: LeaseInput,
): Promise<Lease> {
  requireSameNamespace(metadata, namespace);
  return changeOne(hub, caller, namespace, async (change) => {
    const { name } = clientFor(caller, change.draft, spec.clientRef.name);
    const identity = await newIdentity(change, { ...metadata, origin: 'hub' });
    return addLease(change.draft, identity, { ...spec, clientRef: { name } }, change.now);
  });
}

export function updateLease(
  hub: LeasesHub,
  caller: Caller,
  target: ObjectPath & { ifMatch?: string },
  update: LeaseUpdate,
): Promise<Lease> {
  const wanted = changeOf(update);
  return changeOne(hub, caller, target.namespace, async ({ tx, draft, now }) => {
    const lease = await requireLease(tx, draft, target.name);
    requireOwner(caller, draft, lease);
    if (target.ifMatch !== undefined) requireVersion(target.ifMatch, lease.version);
    if (lease.endedAt !== undefined) {
      if (update.spec?.release) return lease;
      throw leaseEnded(lease);
    }
    const next = update.spec?.release ? release(lease, nameOf(caller), now) : changeLease(draft, lease, wanted, now);
    return put(draft.leases, next);
  });
}

/** Safe to repeat. */
export function releaseLease(hub: LeasesHub, caller: Caller, path: ObjectPath): Promise<Lease> {
  return updateLease(hub, caller, path, { spec: { release: true } });
}

/** A uid, a place in the order of arrival, and a name that no listed lease has. */
export async function newIdentity(
  { tx, draft, now }: LabChange,
  { name, labels = {}, origin }: Partial<Pick<LabObject, 'name' | 'labels'>> & Pick<LabObject, 'origin'>,
): Promise<LeaseIdentity> {
  if (name !== undefined && (draft.leases.has(name) || (await findLease(tx, draft.namespace.name, name)))) {
    throw new Problem(
      409,
      'already_exists',
      `There is already a lease ${name}, active or ended. Choose another name, or none.`,
    );
  }
  const uid = uuid();
  return { name: name ?? uid, uid, labels, origin, createdAt: now, version: 1, arrival: await nextArrival(tx) };
}

function changeOf({ spec = {}, extendBy, addSharedWith, removeSharedWith }: LeaseUpdate): LeaseChange {
  return {
    ...timesOf(spec),
    extendBy: extendBy === undefined ? undefined : durationOf(extendBy),
    client: spec.clientRef?.name === '' ? undefined : spec.clientRef?.name,
    sharedWith: spec.sharedWith,
    addSharedWith,
    removeSharedWith,
  };
}

/** Shows the lease as the scheduler has left it. */
async function changeOne(
  hub: LeasesHub,
  caller: Caller,
  namespace: string,
  work: (change: LabChange) => Promise<LabLease>,
): Promise<Lease> {
  requireNamespace(caller, namespace);
  const { result, view } = await hub.labs.change({ namespace, actor: caller.actor }, (change) => {
    requireVisible(caller, change.draft);
    return work(change);
  });
  return leaseView(view, view.lab.leases.get(result.name) ?? result);
}

function nameOf({ client, actor }: Caller): string {
  return client?.name ?? actor.name;
}
