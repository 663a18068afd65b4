// Leases and exporters, between their messages in proto/ and the shape that the CRDs and REST give them.
import {
  ExporterState,
  type Exporter,
  type Lease,
  type LeaseCondition,
  type LeaseSpec,
  type LeaseUpdate,
} from '../../../generated/models.ts';
import type * as wire from '../../../generated/proto/jumpstarter/client/v1/client.ts';
import { ExporterStatus, type Condition } from '../../../generated/proto/jumpstarter/v1/common.ts';
import type { ObjectPath } from '../../../modules/leases/hub/reading.ts';
import { formatSelector, parseSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import {
  parseTime,
  toSeconds,
  END_OF_9999,
  formatDuration,
  formatTime,
  parseDuration,
} from '../../../platform/domain/time.ts';

const LONGEST_NAME = 253;

const STATUSES: Record<ExporterState, ExporterStatus> = {
  Unspecified: ExporterStatus.UNSPECIFIED,
  Offline: ExporterStatus.OFFLINE,
  Available: ExporterStatus.AVAILABLE,
  BeforeLeaseHook: ExporterStatus.BEFORE_LEASE_HOOK,
  LeaseReady: ExporterStatus.LEASE_READY,
  AfterLeaseHook: ExporterStatus.AFTER_LEASE_HOOK,
  BeforeLeaseHookFailed: ExporterStatus.BEFORE_LEASE_HOOK_FAILED,
  AfterLeaseHookFailed: ExporterStatus.AFTER_LEASE_HOOK_FAILED,
};

export function stateOf(status: number): ExporterState | undefined {
  return ExporterState.find((state) => STATUSES[state] === status);
}

export function exporterMessage({ metadata, spec, status }: Exporter): wire.Exporter {
  return {
    name: fullName(metadata.namespace, 'exporters', metadata.name),
    labels: metadata.labels,
    online: status.conditions?.some(({ type, status }) => type === 'Online' && status === 'True') ?? false,
    status: STATUSES[status.exporterStatus ?? 'Unspecified'],
    statusMessage: status.statusMessage ?? '',
    enabled: spec.enabled,
  };
}

export function leaseMessage({ metadata: { namespace, name, generation }, spec, status }: Lease): wire.Lease {
  const { beginTime, endTime } = status;
  const exporter = status.exporterRef?.name;
  const until = endTime === undefined ? toSeconds(new Date()) : parseTime(endTime);
  return {
    name: fullName(namespace, 'leases', name),
    selector: formatSelector(spec.selector ?? {}),
    duration: wireDuration(spec.duration),
    beginTime: wireTime(spec.beginTime),
    endTime: wireTime(spec.endTime),
    effectiveDuration: beginTime === undefined ? undefined : wireSeconds(Math.max(0, until - parseTime(beginTime))),
    effectiveBeginTime: wireTime(beginTime),
    effectiveEndTime: beginTime === undefined ? undefined : wireTime(endTime),
    client: fullName(namespace, 'clients', spec.clientRef.name ?? ''),
    exporter: exporter && fullName(namespace, 'exporters', exporter),
    exporterName: spec.exporterRef?.name,
    conditions: (status.conditions ?? []).flatMap(forJmp).map((condition) => conditionMessage(condition, generation)),
    tags: spec.tags ?? {},
    allowDisabled: spec.allowDisabled ?? false,
    context: spec.context ?? {},
    sharedWith: spec.sharedWith ?? [],
    effectiveSharedWith: status.sharedWith ?? [],
  };
}

/** `jmp shell --lease` would wait two hours for a lease that has ended, unless it was released or is unsatisfiable. */
function forJmp(condition: LeaseCondition): LeaseCondition[] {
  const { type, status, reason } = condition;
  if (type !== 'Ready' || status === 'True' || reason === 'Released') return [condition];
  return [{ ...condition, type: 'Unsatisfiable', status: 'True' }, condition];
}

function conditionMessage({ lastTransitionTime, ...rest }: LeaseCondition, observedGeneration: number): Condition {
  return { ...rest, observedGeneration, lastTransitionTime: wireTime(lastTransitionTime) };
}

export function requireLeaseField(lease: wire.Lease | undefined): wire.Lease {
  if (lease) return lease;
  throw new Problem(400, 'invalid_request', 'The request needs its field `lease`.');
}

/** The fields that an update can change. One that is absent stays as it is. */
export function changesOf(lease: wire.Lease, caller: InNamespace): NonNullable<LeaseUpdate['spec']> {
  return {
    duration: readDuration(lease.duration),
    beginTime: readTime('begin_time', lease.beginTime),
    endTime: readTime('end_time', lease.endTime),
    clientRef: lease.client ? { name: pathOf(lease.client, caller, 'clients').name } : undefined,
    sharedWith: lease.sharedWith.length > 0 ? lease.sharedWith : undefined,
  };
}

export function specOf(lease: wire.Lease, caller: InNamespace): LeaseSpec {
  const { selector, exporterName = '', allowDisabled, tags, context } = lease;
  if (exporterName.length > LONGEST_NAME) {
    throw new Problem(400, 'invalid_request', `exporter_name has at most ${LONGEST_NAME} characters.`);
  }
  const { clientRef = {}, ...rest } = changesOf(lease, caller);
  const exporterRef = { name: exporterName };
  return { ...rest, clientRef, selector: parseSelector(selector), exporterRef, allowDisabled, tags, context };
}

type Collection = 'leases' | 'exporters' | 'clients';

export interface InNamespace {
  namespace: string;
}

export function fullName(namespace: string, collection: Collection, name: string): string {
  return `namespaces/${namespace}/${collection}/${name}`;
}

/** Returns the namespace. */
export function checkParent(parent: string, { namespace }: InNamespace): string {
  const given = /^namespaces\/([^/]+)$/.exec(parent)?.[1];
  if (given === undefined) throw malformed(parent, `namespaces/${namespace}`);
  requireOwn(given, namespace);
  return namespace;
}

/** Of a resource name such as `namespaces/lab/leases/nightly`. Any namespace but the caller's is refused. */
export function pathOf(text: string, { namespace }: InNamespace, collection: Collection): ObjectPath {
  const [, given, kind, name] = /^namespaces\/([^/]+)\/(\w+)\/([^/]+)$/.exec(text) ?? [];
  if (given === undefined || name === undefined || kind !== collection) {
    throw malformed(text, fullName(namespace, collection, '<name>'));
  }
  requireOwn(given, namespace);
  return { namespace, name };
}

function requireOwn(given: string, namespace: string): void {
  if (given === namespace) return;
  throw new Problem(403, 'namespace_forbidden', `This token is for the namespace ${namespace}, and not for ${given}.`);
}

function malformed(text: string, form: string): Problem {
  return new Problem(400, 'invalid_name', `Write the name as ${form}, and not as "${text}".`);
}

/** A Duration, a Timestamp or a Time. */
export interface WireTime {
  seconds: number;
  nanos: number;
}

export function wireSeconds(seconds: number): WireTime {
  return { seconds: Math.floor(seconds), nanos: 0 };
}

export function wireTime(text: string | undefined): WireTime | undefined {
  return text === undefined ? undefined : wireSeconds(parseTime(text));
}

export function wireDuration(text: string | undefined): WireTime | undefined {
  return text === undefined ? undefined : wireSeconds(parseDuration(text) ?? 0);
}

export function readTime(field: string, time: WireTime | undefined): string | undefined {
  if (time === undefined) return undefined;
  if (time.seconds >= 0 && time.seconds <= END_OF_9999) return formatTime(time.seconds);
  throw new Problem(400, 'invalid_request', `${field} must lie between the years 1970 and 9999.`);
}

export function readDuration(duration: WireTime | undefined): string | undefined {
  if (duration === undefined) return undefined;
  if (duration.seconds >= 0) return formatDuration(duration.seconds);
  throw new Problem(400, 'invalid_request', 'duration must not be negative.');
}
