// How the hub takes in a cluster's leases. From then on it owns their life, and the cluster can only ask for changes.
import type { LeaseSpec, ReportedLease, ReportedRef } from '../../../../generated/models.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { changeLease, release, type LeaseChange } from '../changes.ts';
import { holdersOf, isUngranted, put, type Draft, type Lab, type LabLease } from '../lab.ts';
import { leaseSpecOf } from '../lease-view.ts';
import { find } from '../objects.ts';
import { addLease, leaseOf, timesOf, type LeaseIdentity } from '../request.ts';
import type { Result } from './definitions.ts';
import { specInStep } from './lease-spec.ts';

type Grant = NonNullable<ReportedLease['grant']>;

const FIXED = ['selector', 'exporterRef', 'allowDisabled', 'maxWait'];

/** `isImport` keeps a reservation that clashes, since the controller that took it checked none. It then waits its turn. */
export function takeNewLease(
  draft: Draft,
  identity: LeaseIdentity,
  { metadata, spec, grant }: ReportedLease,
  { now, isImport }: { now: number; isImport: boolean },
): void {
  const { uid: clusterUid, generation: clusterGeneration, creationTimestamp } = metadata;
  const linked = { ...identity, clusterUid, clusterGeneration, createdAt: Math.min(parseTime(creationTimestamp), now) };
  if (grant && !spec.release) {
    put(draft.leases, granted(draft, heldLeaseOf(linked, spec, grant), grant, now));
    return;
  }
  try {
    addLease(draft, linked, spec, now);
  } catch (error) {
    if (!(isImport && error instanceof Problem && error.code === 'reservation_clash')) throw error;
    put(draft.leases, { ...leaseOf(linked, spec), sharedWith: spec.sharedWith ?? [] });
  }
}

/** Another controller has not made the three times agree. An `endTime` wins, as it did there. */
function heldLeaseOf(identity: LeaseIdentity, spec: LeaseSpec, grant: Grant): LabLease {
  const { beginTime, endTime, sharedWith = [] } = spec;
  const times = endTime === undefined ? {} : { duration: undefined, beginTime: beginTime ?? grant.beginTime };
  return { ...leaseOf(identity, { ...spec, ...times }), sharedWith };
}

/** No policy is checked: a grant that was made stands. */
function granted(lab: Lab, lease: LabLease, grant: Grant, now: number): LabLease {
  const { exporter, beginTime, priority = 0, spotAccess: spot = false } = grant;
  const team = find(lab, 'clients', lease.client).team ?? lab.namespace.team;
  if (!lab.exporters.has(exporter)) throw new Problem(409, 'grant_void', `Its exporter ${exporter} does not exist.`);
  const holder = holdersOf(lab).get(exporter);
  if (holder) throw new Problem(409, 'grant_void', `Its exporter ${exporter} is held by the lease ${holder.name}.`);
  const grantedAt = Math.min(parseTime(beginTime), now);
  return { ...lease, reserved: undefined, exporter, grantedAt, priority, spot, team };
}

/** For an active lease. An edit counts once, even if it is refused, so that a repeat cannot undo a later change. */
export function takeLeaseChange(draft: Draft, before: LabLease, report: ReportedLease, now: number): Result {
  const { metadata, spec, grant } = report;
  const isEdited = metadata.generation > (before.clusterGeneration ?? 0);
  const noted = isEdited ? put(draft.leases, { ...before, clusterGeneration: metadata.generation }) : before;
  const held = grant && isUngranted(noted) ? put(draft.leases, granted(draft, noted, grant, now)) : noted;
  if (spec.release) return releaseFrom(draft, held, now);
  const next = isEdited ? put(draft.leases, changeLease(draft, held, editOf(held, report), now)) : held;
  return next === noted ? 'unchanged' : 'updated';
}

function editOf(lease: LabLease, { spec, edited }: ReportedLease): LeaseChange {
  const inStep = specInStep(spec, leaseSpecOf(lease));
  const different = (Object.keys(inStep) as (keyof LeaseSpec)[]).filter((key) => !isSameJson(spec[key], inStep[key]));
  const fixed = different.find((field) => FIXED.includes(field));
  if (fixed) throw new Problem(400, 'invalid_spec', `spec.${fixed} cannot change. Create a new lease.`);
  const fields = different.filter((field) => edited?.includes(field) ?? true);
  const asked: Partial<LeaseSpec> = Object.fromEntries(fields.map((field) => [field, spec[field]]));
  const sharedWith = fields.includes('sharedWith') ? (spec.sharedWith ?? []) : undefined;
  return { ...timesOf(asked), client: asked.clientRef?.name, sharedWith };
}

/** A mirror is named by the hub's uid. */
export function removeLease(draft: Draft, { name, uid }: ReportedRef, now: number): Result {
  const lease = draft.leases.get(name);
  if (!lease || lease.endedAt !== undefined || (lease.clusterUid ?? lease.uid) !== uid) return 'unchanged';
  return releaseFrom(draft, lease, now);
}

function releaseFrom(draft: Draft, lease: LabLease, now: number): Result {
  put(draft.leases, release(lease, 'a change in the cluster', now));
  return 'removed';
}
