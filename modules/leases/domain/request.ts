// From what somebody asks for to a lease in the queue.
import type { LeaseSpec } from '../../../generated/models.ts';
import { isLabelKey, isLabelValue, LABEL_NAME_RULE } from '../../../platform/domain/kubernetes/labels.ts';
import type { Labels } from '../../../platform/domain/kubernetes/objects.ts';
import { expressionsOf, requireValidSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { requireTime } from '../../../platform/domain/time-range.ts';
import { parseDuration } from '../../../platform/domain/time.ts';
import { release, withSharers } from './changes.ts';
import { put, type Draft, type Lab, type LabLease, type LabObject } from './lab.ts';
import { ENDED_LABEL, TAG_PREFIX } from './names.ts';
import { find, requireValidMetadata } from './objects.ts';
import { reserve } from './reserve.ts';
import { invalidTimes, normalizeTimes, requireEndAhead, type RequestedTimes } from './times.ts';

const MOST_PER_CLIENT = 2000;
const MOST_PER_NAMESPACE = 10_000;
const MOST_TAGS = 10;
const CONTEXT = { entries: 8, key: 32, value: 64 };

/** What the hub gives a lease. `labels` are the caller's own. */
export type LeaseIdentity = LabObject & Pick<LabLease, 'arrival'>;

/** Checks the request and adds it to the draft. The scheduler then grants it, lets it wait or finds it unsatisfiable. */
export function addLease(draft: Draft, identity: LeaseIdentity, spec: LeaseSpec, now: number): LabLease {
  const lease = leaseOf(identity, spec);
  const client = find(draft, 'clients', lease.client);
  requireEndAhead(lease, now);
  requireRoom(draft, client.name);
  const shared = withSharers(draft, { ...lease, team: client.team ?? draft.namespace.team }, spec.sharedWith ?? []);
  return put(draft.leases, spec.release ? release(shared, client.name, now) : reserve(draft, shared, now));
}

/** Checks only what can be checked without the lab. */
export function leaseOf(identity: LeaseIdentity, spec: LeaseSpec): LabLease {
  const { selector = {}, tags = {}, context = {}, allowDisabled = false } = spec;
  const pinned = spec.exporterRef?.name === '' ? undefined : spec.exporterRef?.name;
  requireValidMetadata(identity);
  requireValidSelector(selector);
  if (pinned === undefined && expressionsOf(selector).length === 0) {
    throw new Problem(
      400,
      'invalid_selector',
      'Say which device will do: give a selector, or the name of an exporter.',
    );
  }
  requireValidTags(tags);
  requireValidContext(context);
  // The fields that are set later come first. In V8, a copy that opens with a spread and gains a field can get a hidden
  // class of its own, and a queue of those makes the scheduler several times slower.
  return {
    reserved: undefined,
    exporter: undefined,
    grantedAt: undefined,
    priority: undefined,
    spot: undefined,
    team: undefined,
    activeAt: undefined,
    preemptAt: undefined,
    endedAt: undefined,
    endReason: undefined,
    endMessage: undefined,
    ...identity,
    ...normalizeTimes(timesOf(spec)),
    labels: labelsOf({ ...selector.matchLabels, ...identity.labels }, tags),
    client: spec.clientRef.name ?? '',
    selector,
    pinned,
    allowDisabled,
    maxWait: spec.maxWait === undefined ? undefined : Math.max(1, Math.round(durationOf(spec.maxWait))),
    tags,
    context,
    sharedWith: [],
  };
}

export function timesOf({ duration, beginTime, endTime }: Pick<LeaseSpec, keyof RequestedTimes>): RequestedTimes {
  const timeOf = (text?: string): number | undefined =>
    text === undefined ? undefined : Math.floor(requireTime(text, 'invalid_times'));
  return {
    duration: duration === undefined ? undefined : durationOf(duration),
    beginTime: timeOf(beginTime),
    endTime: timeOf(endTime),
  };
}

export function durationOf(text: string): number {
  const seconds = parseDuration(text);
  if (seconds === undefined || seconds > Number.MAX_SAFE_INTEGER)
    throw invalidTimes('A duration is written like 90s or 1h30m.');
  return seconds;
}

/** Only the hub sets the labels of tags and of an ended lease. */
function labelsOf(own: Labels, tags: Labels): Labels {
  return Object.fromEntries([
    ...Object.entries(own).filter(([key]) => !key.startsWith(TAG_PREFIX) && key !== ENDED_LABEL),
    ...Object.entries(tags).map(([key, value]) => [TAG_PREFIX + key, value] as const),
  ]);
}

function requireValidTags(tags: Labels): void {
  const entries = Object.entries(tags);
  const [wrong] = entries.find(([key, value]) => key.includes('/') || !isLabelKey(key) || !isLabelValue(value)) ?? [];
  if (entries.length > MOST_TAGS) throw new Problem(400, 'invalid_tags', `A lease has at most ${MOST_TAGS} tags.`);
  if (wrong === undefined) return;
  const message = `The key and the value of the tag ${JSON.stringify(wrong.slice(0, 80))} must each be ${LABEL_NAME_RULE}.`;
  throw new Problem(400, 'invalid_tags', message);
}

function requireValidContext(context: Labels): void {
  const entries = Object.entries(context);
  const fits = ([key, value]: [string, string]): boolean => key.length <= CONTEXT.key && value.length <= CONTEXT.value;
  if (entries.length <= CONTEXT.entries && entries.every(fits)) return;
  const message = `The context has at most ${CONTEXT.entries} entries, with keys of up to ${CONTEXT.key} characters and values of up to ${CONTEXT.value}.`;
  throw new Problem(400, 'invalid_context', message);
}

function requireRoom(lab: Lab, client: string): void {
  if (lab.leases.size < MOST_PER_CLIENT) return;
  const isFull = lab.leases.size >= MOST_PER_NAMESPACE;
  if (!isFull && [...lab.leases.values()].filter((lease) => lease.client === client).length < MOST_PER_CLIENT) return;
  const limit = isFull ? `A namespace has at most ${MOST_PER_NAMESPACE}` : `A client has at most ${MOST_PER_CLIENT}`;
  throw new Problem(429, 'too_many_leases', `${limit} active leases. Release some first.`);
}
