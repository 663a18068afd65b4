// Writes to coordination Leases. None is audited: a leader renews every few seconds.
import { randomInt, randomUUID } from 'node:crypto';
import * as stored from '../../../db/coordination/leases.ts';
import { databaseTime } from '../../../db/database.ts';
import type { CoordinationLease, KubernetesDeleteOptions } from '../../../generated/models.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { LIMITS, toLease, type LeaseContent, type LeaseName, type StoredLease } from '../domain/lease.ts';
import { contentOf, requirePreconditions, requireVersion } from '../domain/rules.ts';
import { alreadyExists, badRequest, conflict, notFound } from '../domain/status.ts';
import type { CoordinationHub } from './context.ts';
import { patcherOf, type Patch } from './patch.ts';
import { announceChange } from './watch.ts';

export interface Write extends LeaseName {
  isDryRun: boolean;
}

/** Every lost race is another caller's success, so this many callers can patch one Lease at the same moment. */
const TRIES = 20;
/** Kubernetes' own choice: without vowels, no word comes up. */
const SUFFIX_LETTERS = 'bcdfghjklmnpqrstvwxz2456789';

export async function getLease({ db }: CoordinationHub, target: LeaseName): Promise<StoredLease> {
  const lease = await stored.findLease(db, target);
  if (!lease) throw notFound(target.name);
  return lease;
}

export async function createLease(
  hub: CoordinationHub,
  place: Omit<Write, 'name'>,
  lease: CoordinationLease,
): Promise<StoredLease> {
  const { name = '', generateName, resourceVersion } = lease.metadata;
  const write = { ...place, name: !name && generateName ? randomName(generateName) : name };
  const content = contentOf(write, lease);
  if (resourceVersion) throw badRequest('A new Lease must have no metadata.resourceVersion.');
  const created = (await stored.findLease(hub.db, write)) ? undefined : await insert(hub, write, content);
  if (!created) throw alreadyExists(write.name);
  return created;
}

export function replaceLease(
  hub: CoordinationHub,
  write: Write,
  lease: CoordinationLease,
): Promise<{ lease: StoredLease; isNew: boolean }> {
  const content = contentOf(write, lease);
  return despiteRaces(write, async () => {
    const current = await stored.findLease(hub.db, write);
    if (current) {
      requireVersion(write.name, lease.metadata);
      requirePreconditions(current, lease.metadata);
    } else if (lease.metadata.uid) {
      throw conflict(write.name, 'with the uid in the request does not exist any more');
    }
    const written = await (current ? swap(hub, write, current, content) : insert(hub, write, content));
    return written && { lease: written, isNew: !current };
  });
}

export function patchLease(hub: CoordinationHub, write: Write, patch: Patch): Promise<StoredLease> {
  const applyPatch = patcherOf(patch);
  return despiteRaces(write, async () => {
    const current = await getLease(hub, write);
    const patched = applyPatch(toLease(current));
    requirePreconditions(current, patched.metadata);
    return swap(hub, write, current, contentOf(write, patched));
  });
}

export function deleteLease(
  hub: CoordinationHub,
  write: Write,
  { preconditions }: KubernetesDeleteOptions,
): Promise<StoredLease> {
  return despiteRaces(write, async () => {
    const current = await getLease(hub, write);
    requirePreconditions(current, preconditions);
    if (write.isDryRun) return current;
    await stored.forgetOldDeletions(hub.db);
    const deleted = await stored.deleteLease(hub.db, current);
    if (deleted) report(hub, write, current.content);
    return deleted;
  });
}

/** `attempt` returns undefined when another write came between its read and its own. It then decides anew. */
async function despiteRaces<T>({ name }: LeaseName, attempt: () => Promise<T | undefined>): Promise<T> {
  for (let tries = 0; tries < TRIES; tries++) {
    const result = await attempt();
    if (result) return result;
  }
  throw conflict(name, 'keeps being changed by others');
}

async function insert(
  hub: CoordinationHub,
  { namespace, name, isDryRun }: Write,
  content: LeaseContent,
): Promise<StoredLease | undefined> {
  if ((await stored.countLeases(hub.db, namespace)) >= LIMITS.leasesPerNamespace) {
    const message = `A namespace holds at most ${LIMITS.leasesPerNamespace} Leases. Delete those that ${namespace} no longer uses.`;
    throw new Problem(403, 'too_many_leases', message);
  }
  if (isDryRun) {
    const creationTimestamp = formatTime(Math.floor(await databaseTime(hub.db)));
    return { namespace, name, uid: randomUUID(), creationTimestamp, content };
  }
  const created = await stored.insertLease(hub.db, { namespace, name }, content);
  if (created) report(hub, created, undefined, content);
  return created;
}

async function swap(
  hub: CoordinationHub,
  { isDryRun }: Write,
  current: StoredLease,
  content: LeaseContent,
): Promise<StoredLease | undefined> {
  if (isDryRun || isSameJson(current.content, content)) return { ...current, content };
  const replaced = await stored.replaceLease(hub.db, current, content);
  if (replaced) report(hub, current, current.content, content);
  return replaced;
}

/** Wakes the watches, and logs a change of holder. */
function report(
  hub: CoordinationHub,
  { namespace, name }: LeaseName,
  before?: LeaseContent,
  after?: LeaseContent,
): void {
  announceChange(hub, namespace);
  const [from, to] = [before, after].map((content) => content?.spec.holderIdentity?.slice(0, 253) ?? '');
  if (from !== to) hub.log.info({ namespace, lease: name, from, to }, 'a coordination Lease changed hands');
}

function randomName(prefix: string): string {
  const suffix = Array.from({ length: 5 }, () => SUFFIX_LETTERS.charAt(randomInt(SUFFIX_LETTERS.length)));
  return prefix.slice(0, 58) + suffix.join('');
}
