// An admin's changes to exporters, clients and access policies.
import { v7 as uuid } from 'uuid';
import type { Transaction } from '../../../db/database.ts';
import { listTeams } from '../../../db/identity/teams.ts';
import type { LeaseMetadataInput } from '../../../generated/models.ts';
import { EVERYTHING, type Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { requireVersion } from '../../../platform/domain/versions.ts';
import type { Lab } from '../domain/lab.ts';
import { define, find, metadataOf, NOUNS, objectsOf, type Kind, type Objects, type Specs } from '../domain/objects.ts';
import type { LeasesHub } from './context.ts';
import { giveNewToken } from './credentials.ts';
import { showObject, type ObjectPath, type Shown } from './reading.ts';

interface Input<K extends Kind> {
  metadata: LeaseMetadataInput;
  spec: Specs[K];
}

type Target<K extends Kind> = ObjectPath & { kind: K; ifMatch?: string };

export async function createObject<K extends Kind>(
  hub: LeasesHub,
  { actor }: Caller,
  { kind, namespace }: { kind: K; namespace: string },
  { metadata, spec }: Input<K>,
): Promise<Shown[K]> {
  const { name, labels = {} } = metadata;
  if (name === undefined) throw new Problem(400, 'invalid_metadata', 'metadata.name is required.');
  requireSameNamespace(metadata, namespace);
  const { view } = await hub.labs.change({ namespace, actor, creates: true }, async ({ tx, draft, now }) => {
    if ('team' in spec) await requireTeam(tx, spec.team);
    define(draft, kind, { name, uid: uuid(), labels, createdAt: now, version: 1, origin: 'hub' }, spec);
    if (kind !== 'policies') giveNewToken(hub, draft, { kind, name }, now);
  });
  return showObject(hub, view, kind, name);
}

export async function updateObject<K extends Kind>(
  hub: LeasesHub,
  { actor }: Caller,
  target: Target<K>,
  { metadata, spec }: Input<K>,
): Promise<Shown[K]> {
  const { kind, namespace, name } = target;
  if ((metadata.name ?? name) !== name)
    throw new Problem(400, 'invalid_metadata', `metadata.name must be ${name}, as in the path.`);
  requireSameNamespace(metadata, namespace);
  const { view } = await hub.labs.change({ namespace, actor }, async ({ tx, draft }) => {
    const before = findEditable(draft, target);
    if ('team' in spec) await requireTeam(tx, spec.team);
    define(draft, kind, { ...metadataOf(before), labels: metadata.labels ?? {}, version: before.version + 1 }, spec);
  });
  return showObject(hub, view, kind, name);
}

export async function deleteObject(hub: LeasesHub, { actor }: Caller, target: Target<Kind>): Promise<void> {
  await hub.labs.change({ namespace: target.namespace, actor }, ({ draft }) => {
    objectsOf(draft, target.kind).delete(findEditable(draft, target).name);
  });
}

export function requireSameNamespace({ namespace }: LeaseMetadataInput, inPath: string): void {
  if ((namespace ?? inPath) === inPath) return;
  throw new Problem(400, 'invalid_metadata', `metadata.namespace must be ${inPath}, as in the path.`);
}

export async function requireTeam(tx: Transaction, id: string | undefined): Promise<void> {
  if (id === undefined || (await listTeams(tx, EVERYTHING, { id })).length > 0) return;
  throw new Problem(400, 'unknown_team', `There is no team ${id}. GET /v1/admin/teams lists them.`);
}

/** Once the namespace is bound to no cluster, what came from one is the hub's to change. */
function findEditable<K extends Kind>(lab: Lab, { kind, name, ifMatch }: Target<K>): Objects[K] {
  const object = find(lab, kind, name);
  const { cluster } = lab.namespace;
  if (object.origin === 'cluster' && cluster !== undefined) {
    throw new Problem(
      409,
      'managed_by_cluster',
      `The ${NOUNS[kind]} ${name} was made in the cluster ${cluster}. Change it there.`,
    );
  }
  if (ifMatch !== undefined) requireVersion(ifMatch, object.version);
  return object;
}
