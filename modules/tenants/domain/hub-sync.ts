// What an agent does about each thing that its hub asks for. Nothing here looks at a tenant that the hub leaves out.
import type {
  TenantConfig,
  TenantIdentity,
  TenantResources,
  TenantSpec,
  TenantSyncState,
  TenantVCluster,
  WantedTenant,
} from '../../../generated/models.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { GROUP, LABELS, MANAGED_BY_HUB } from '../../../platform/domain/kubernetes/names.ts';
import type { TenantObject } from './objects.ts';
import { adminFieldsOf } from './rights.ts';

const UID_ANNOTATION = `${GROUP}/hub-tenant-uid`;
/** On each tenant, and not in the agent's memory, so that it lasts exactly as long as what it protects. */
export const EPOCH_ANNOTATION = `${GROUP}/hub-epoch`;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Typed so that a field which is added to the CRD must be added here. */
const KNOWN_FIELDS: {
  spec: Record<keyof TenantSpec, true>;
  resources: Record<keyof TenantResources, true>;
  vcluster: Record<keyof TenantVCluster, true>;
} = {
  spec: {
    displayName: true,
    owner: true,
    team: true,
    targetNamespace: true,
    resources: true,
    vcluster: true,
    expiresAt: true,
    sleep: true,
    deletionProtection: true,
  },
  resources: { cpu: true, memory: true, storage: true },
  vcluster: { version: true, kubernetesVersion: true, valuesOverrides: true },
};

export interface Verdict {
  state: TenantSyncState;
  message?: string;
}

export type SyncStep = ({ kind: 'leave' } & Verdict) | { kind: 'write' | 'delete'; object: TenantObject };

/** Undefined for a tenant that the cluster owns. */
export function hubUidOf({ metadata: { labels, annotations } }: TenantObject): string | undefined {
  const uid = annotations?.[UID_ANNOTATION] ?? '';
  return labels?.[LABELS.managedBy] === MANAGED_BY_HUB && UUID.test(uid) ? uid : undefined;
}

/** `existing` is the cluster's tenant of that name. */
export function stepForWanted(
  wanted: WantedTenant,
  existing: TenantObject | undefined,
  config: TenantConfig,
  allowAdminFields: boolean,
): SyncStep {
  const obstacle = existing && obstacleIn(existing, wanted, config);
  if (obstacle) return { kind: 'leave', ...obstacle };
  const refusal = refusalOf(wanted.spec, allowAdminFields);
  if (refusal) return { kind: 'leave', state: 'Refused', message: refusal };

  if (existing && isSameJson(existing.spec, wanted.spec) && epochOf(existing) === config.epoch) {
    const isSeen = existing.status?.observedGeneration === existing.metadata.generation;
    return { kind: 'leave', state: isSeen ? 'Synced' : 'Pending' };
  }
  const metadata = {
    name: wanted.name,
    labels: { [LABELS.managedBy]: MANAGED_BY_HUB },
    ...existing?.metadata,
    annotations: { ...existing?.metadata.annotations, [UID_ANNOTATION]: wanted.uid, [EPOCH_ANNOTATION]: config.epoch },
  };
  return { kind: 'write', object: { metadata, spec: wanted.spec } };
}

/** `Synced` says that the tenant with this UID is gone. */
export function stepForTombstone(
  { uid }: TenantIdentity,
  existing: TenantObject | undefined,
  config: TenantConfig,
): SyncStep {
  if (!existing || hubUidOf(existing) !== uid) return { kind: 'leave', state: 'Synced' };
  if (existing.metadata.deletionTimestamp) return { kind: 'leave', state: 'Pending' };
  if (isHeld(existing, config)) return { kind: 'leave', ...held('Confirming it will delete this tenant.') };
  // The hub deletes no protected tenant, but it may lift the protection and delete before the agent looks.
  if (!existing.spec.deletionProtection) return { kind: 'delete', object: existing };
  return { kind: 'write', object: { ...existing, spec: { ...existing.spec, deletionProtection: undefined } } };
}

/** The paths of the fields in which two specs differ. */
export function differences(a: TenantSpec, b: TenantSpec): string[] {
  const fields = unique([...Object.keys(a), ...Object.keys(b)]) as (keyof TenantSpec)[];
  return fields.filter((field) => !isSameJson(a[field], b[field])).map((field) => `spec.${field}`);
}

function obstacleIn(existing: TenantObject, wanted: WantedTenant, config: TenantConfig): Verdict | undefined {
  const uid = hubUidOf(existing);
  const isLeaving =
    existing.metadata.deletionTimestamp !== undefined || config.tombstones.some((one) => one.uid === uid);
  if (isLeaving) {
    return { state: 'Pending', message: 'A tenant of this name is being deleted. This one starts empty afterwards.' };
  }
  if (uid !== wanted.uid) {
    const message = `Another tenant in the cluster has the name ${wanted.name}. Delete this one, and choose another name.`;
    return { state: 'Refused', message };
  }
  if (!isHeld(existing, config)) return undefined;
  const changed = differences(existing.spec, wanted.spec);
  return held(`Confirming it will change ${changed.join(', ') || 'nothing'} in this tenant.`);
}

function refusalOf(spec: TenantSpec, allowAdminFields: boolean): string | undefined {
  const unknownIn = (part: object | undefined, known: object, path: string): string[] =>
    Object.keys(part ?? {}).flatMap((field) => (Object.hasOwn(known, field) ? [] : `${path}.${field}`));
  const unknown = [
    ...unknownIn(spec, KNOWN_FIELDS.spec, 'spec'),
    ...unknownIn(spec.resources, KNOWN_FIELDS.resources, 'spec.resources'),
    ...unknownIn(spec.vcluster, KNOWN_FIELDS.vcluster, 'spec.vcluster'),
  ];
  if (unknown.length > 0) return `The agent does not know ${unknown.join(', ')}. Upgrade it.`;

  const forAdmins = Object.entries(adminFieldsOf(spec)).flatMap(([field, value]) => (value === undefined ? [] : field));
  if (allowAdminFields || forAdmins.length === 0) return undefined;
  return `The agent does not take ${forAdmins.join(', ')} from the hub. Leave that out, or start the agent with --tenant-allow-admin-fields.`;
}

function epochOf({ metadata }: TenantObject): string | undefined {
  return metadata.annotations?.[EPOCH_ANNOTATION];
}

function isHeld(existing: TenantObject, { epoch, epochConfirmed }: TenantConfig): boolean {
  return epochOf(existing) !== epoch && !epochConfirmed;
}

function held(consequence: string): Verdict {
  const message =
    "The hub's database is new or restored, and the agent waits for an admin to confirm the cluster's epoch.";
  return { state: 'Held', message: `${message} ${consequence}` };
}
