// What the hub is told of a tenant. It refuses a report as a whole, so nothing that one tenant holds may upset it.
import type { TenantSpec, TenantStatus } from '../../../generated/models.ts';
import { END_OF_9999, formatTime, parseTime } from '../../../platform/domain/time.ts';
import { EPOCH_ANNOTATION, hubUidOf } from './hub-sync.ts';
import type { TenantObject } from './objects.ts';
import type { Observation } from './stored.ts';

const LONGEST_TEXT = 2000;
const UNSTORABLE = /[\0\p{Cs}]/gu;

export function observationOf(tenant: TenantObject, isListedByHub: boolean): Observation {
  const { name, uid = '', creationTimestamp = '', annotations } = tenant.metadata;
  const hubUid = hubUidOf(tenant);
  // Chart values may hold passwords, and leave the cluster only so that an orphan can be adopted as it is.
  const isOrphan = hubUid !== undefined && !isListedByHub;
  return storable({
    name,
    uid: hubUid ?? uid,
    fromHub: hubUid !== undefined,
    epoch: annotations?.[EPOCH_ANNOTATION]?.slice(0, 64),
    createdAt: creationTimestamp,
    spec: isOrphan ? tenant.spec : summaryOf(tenant.spec),
    status: reportedStatus(tenant),
  });
}

export function shortened(text: string | undefined): string | undefined {
  return text?.slice(0, LONGEST_TEXT).replace(UNSTORABLE, '\ufffd');
}

/** The API server checks no object that was stored under an earlier, laxer CRD. */
function summaryOf({
  displayName,
  owner,
  team,
  resources,
  expiresAt,
  sleep,
  deletionProtection,
}: TenantSpec): TenantSpec {
  const expiry = parseTime(expiresAt ?? '');
  return {
    displayName: displayName?.slice(0, 200),
    owner: owner.slice(0, 320) || 'unknown',
    team,
    resources,
    expiresAt: expiry >= 0 && expiry <= END_OF_9999 ? formatTime(expiry) : undefined,
    sleep,
    deletionProtection,
  };
}

function reportedStatus({ metadata, status = {} }: TenantObject): TenantStatus {
  return {
    ...status,
    phase: metadata.deletionTimestamp ? 'Deleting' : status.phase,
    message: shortened(status.message),
    conditions: status.conditions?.map((condition) => ({ ...condition, message: shortened(condition.message) })),
  };
}

function storable<T>(value: T): T {
  const text = JSON.stringify(value, (_, part: unknown) =>
    typeof part === 'string' ? part.replace(UNSTORABLE, '\ufffd') : part,
  );
  return JSON.parse(text) as T;
}
