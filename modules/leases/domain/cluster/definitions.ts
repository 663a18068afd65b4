// How the hub takes in a cluster's exporters, clients and policies.
//
// Such an object has a `clusterUid`. While the agent reports it, its origin is `cluster` and the hub shows it read-only.
// One that was imported or has gone missing has the origin `hub`, until an agent reports an object of its name.
import type {
  LeaseObjectOrigin,
  ReportedClient,
  ReportedExporter,
  ReportedMetadata,
  ReportedPolicy,
  ReportedRef,
  ReportedToken,
  ReportOutcome,
} from '../../../../generated/models.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { hasEverConnected } from '../exporter-state.ts';
import { put, type Credential, type Draft, type LabObject } from '../lab.ts';
import { define, isFull, metadataOf, NOUNS, objectsOf, type Kind } from '../objects.ts';

export type Result = ReportOutcome['result'];
export type ReportedDefinition = (ReportedPolicy | ReportedClient | ReportedExporter) & { token?: ReportedToken };

export interface ReportContext {
  origin: LeaseObjectOrigin;
  /** For an object that is new. */
  uid: string;
  now: number;
}

const NO_TOKEN = { tokenHash: undefined, tokenSealed: undefined, tokenExpiresAt: undefined };

export function takeDefinition(draft: Draft, kind: Kind, report: ReportedDefinition, context: ReportContext): Result {
  const objects: Map<string, LabObject & Credential> = objectsOf(draft, kind);
  const { name, labels, uid: clusterUid, generation: clusterGeneration } = report.metadata;
  const before = objects.get(name);
  if (before && before.clusterUid === undefined) {
    const message = `The ${NOUNS[kind]} ${name} was made in the hub. Delete that one, or choose another name.`;
    throw new Problem(409, 'already_exists', message);
  }

  const isSame = before?.clusterUid === clusterUid;
  if (!isSame || before.clusterGeneration !== clusterGeneration || !isSameJson(before.labels, labels)) {
    const { uid, origin, now: createdAt } = context;
    const base = before ? metadataOf(before) : { name, uid, createdAt, origin, version: 0 };
    define(draft, kind, { ...base, labels, version: base.version + 1, clusterUid, clusterGeneration }, report.spec);
  }
  if (kind === 'exporters') recall(draft, report as ReportedExporter);
  const defined = objects.get(name) as LabObject & Credential;
  const origin = context.origin === 'cluster' ? 'cluster' : defined.origin;
  // Making an object again revokes its token.
  const next = withToken({ ...defined, origin, ...(isSame ? {} : NO_TOKEN) }, report.token);
  if (!isSameJson(next, defined)) put(objects, next);
  if (!before) return 'created';
  return objects.get(name) === before ? 'unchanged' : 'updated';
}

/**
 * A lab without any policy is open to every client, so a new policy that is refused must not count as none. One that
 * allows nothing stands in for it. That has no generation, so the agent goes on reporting the real one.
 */
export function standInForPolicy(
  draft: Draft,
  { name, uid: clusterUid }: ReportedMetadata,
  context: ReportContext,
): void {
  if (draft.policies.has(name) || isFull(draft, 'policies')) return;
  const { uid, origin, now: createdAt } = context;
  define(draft, 'policies', { name, uid, labels: {}, createdAt, origin, version: 1, clusterUid }, {});
}

/** Until it connects to this hub, all that is known of an exporter is what its status says. */
function recall(draft: Draft, { metadata, devices, state = 'Unspecified' }: ReportedExporter): void {
  const exporter = draft.exporters.get(metadata.name);
  if (!exporter || hasEverConnected(exporter) || !devices?.length || state === 'Offline') return;
  if (exporter.state !== state || !isSameJson(exporter.devices, devices))
    put(draft.exporters, { ...exporter, devices, state });
}

/** A token that the hub has issued wins, or a rotation would be undone by the Secret that it has yet to reach. */
function withToken<T extends Credential>(holder: T, token: ReportedToken | undefined): T {
  if (!token || holder.tokenSealed !== undefined) return holder;
  const tokenExpiresAt = token.expiresAt === undefined ? undefined : parseTime(token.expiresAt);
  return { ...holder, tokenHash: token.sha256, tokenExpiresAt };
}

export function removeDefinition(draft: Draft, kind: Kind, { name, uid }: ReportedRef): Result {
  const objects = objectsOf(draft, kind);
  return objects.get(name)?.clusterUid === uid && objects.delete(name) ? 'removed' : 'unchanged';
}

export function keepMissing(draft: Draft, kind: Kind, { name, uid }: ReportedRef): Result {
  const objects: Map<string, LabObject> = objectsOf(draft, kind);
  const object = objects.get(name);
  if (object?.clusterUid !== uid || object.origin !== 'cluster') return 'unchanged';
  put(objects, { ...object, origin: 'hub' });
  return 'updated';
}
