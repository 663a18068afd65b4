// What a cluster's agent may do, and only in the namespaces that are bound to that cluster.
import type { Db } from '../../../../db/database.ts';
import { readAgents } from '../../../../db/fleet/agents.ts';
import { getCluster } from '../../../../db/fleet/clusters.ts';
import { currentEpoch } from '../../../../db/fleet/epoch.ts';
import { listBoundNamespaces, readLastEnded } from '../../../../db/leases/cluster.ts';
import { listLeases } from '../../../../db/leases/leases.ts';
import type { PageRequest } from '../../../../db/paging.ts';
import type {
  BoundNamespaces,
  CredentialRequest,
  DeviceCredential,
  LabEntryList,
  LabReport,
  LabState,
} from '../../../../generated/models.ts';
import { sha256Of } from '../../../../platform/adapters/digest.ts';
import type { Caller } from '../../../../platform/domain/caller.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import type { Lab } from '../../domain/lab.ts';
import { find, NOUNS } from '../../domain/objects.ts';
import type { LeasesHub } from '../context.ts';
import { giveNewToken, openToken } from '../credentials.ts';
import type { LabChange, LabView } from '../labs.ts';
import { leaseEntry, liveEntries } from './entries.ts';
import { takeReport } from './intake.ts';

const LAST_ENDED = 100;

export interface BoundPath {
  cluster: string;
  namespace: string;
}

export async function readBoundNamespaces(
  db: Db,
  caller: Caller,
  cluster: string,
): Promise<{ body: BoundNamespaces; version: string }> {
  const body = { ...(await readEpoch(db, caller, cluster)), items: await listBoundNamespaces(db, cluster) };
  return { body, version: sha256Of(JSON.stringify(body)).slice(0, 16) };
}

export async function syncNamespace(
  hub: LeasesHub,
  caller: Caller,
  path: BoundPath,
  report: LabReport,
): Promise<LabState> {
  const epoch = await readEpoch(hub.db, caller, path.cluster);
  const { result: outcomes, view } = Object.values(report).some((list) => list.length > 0)
    ? await changeBound(hub, caller, path, (change) => takeReport(change, report, 'agent'))
    : { result: [], view: await readBound(hub, path) };
  // After the lab, so that a lease which ends in between is in both and not in neither.
  const ended = await readLastEnded(hub.db, path.namespace, LAST_ENDED);
  return {
    ...epoch,
    revision: view.revision,
    ca: hub.grpc?.ca,
    outcomes,
    live: await liveEntries(hub.db, view),
    lastEnded: ended.leases.map((lease) => leaseEntry(view, lease)),
    endedCount: ended.count,
  };
}

export async function listHistory(hub: LeasesHub, path: BoundPath, page: PageRequest): Promise<LabEntryList> {
  const view = await readBound(hub, path);
  const found = await listLeases(hub.db, path.namespace, { state: 'ended' }, page);
  return { ...found, items: found.items.map((lease) => leaseEntry(view, lease)) };
}

export async function fetchCredential(
  hub: LeasesHub,
  caller: Caller,
  path: BoundPath,
  { kind, name, uid, rotate }: CredentialRequest,
): Promise<DeviceCredential> {
  const { result: token } = await changeBound(hub, caller, path, ({ draft, now }) => {
    const holder = find(draft, kind, name);
    if (holder.uid !== uid)
      throw new Problem(404, 'not_found', `The ${NOUNS[kind]} ${name} was made again. Sync first.`);
    if (rotate && holder.origin !== 'cluster') {
      throw new Problem(
        409,
        'managed_by_hub',
        `The ${NOUNS[kind]} ${name} was made in the hub. Rotate its token there.`,
      );
    }
    return (rotate ? undefined : openToken(hub, holder)) ?? giveNewToken(hub, draft, { kind, name }, now);
  });
  return { token, ...hub.grpc };
}

async function readEpoch(
  db: Db,
  { scope }: Caller,
  cluster: string,
): Promise<Pick<LabState, 'epoch' | 'epochConfirmed'>> {
  await getCluster(db, scope, cluster);
  const epoch = await currentEpoch(db);
  return { epoch, epochConfirmed: (await readAgents(db, scope, [cluster])).get(cluster)?.confirmed_epoch === epoch };
}

async function readBound(hub: LeasesHub, path: BoundPath): Promise<LabView> {
  const view = await hub.labs.read(path.namespace).catch(hideAbsence(path));
  requireBound(view.lab, path);
  return view;
}

async function changeBound<T>(
  hub: LeasesHub,
  { actor }: Caller,
  path: BoundPath,
  work: (change: LabChange) => T | Promise<T>,
): Promise<{ result: T; view: LabView }> {
  // A stranger does not get to wait for the lock.
  await readBound(hub, path);
  return hub.labs.change({ namespace: path.namespace, actor }, (change) => {
    requireBound(change.draft, path);
    return work(change);
  });
}

function requireBound(lab: Lab, path: BoundPath): void {
  if (lab.namespace.cluster !== path.cluster) throw notBound(path);
}

/** Another cluster's namespace and none at all look the same. */
function hideAbsence(path: BoundPath): (error: unknown) => never {
  return (error) => {
    throw error instanceof Problem && error.status === 404 ? notBound(path) : error;
  };
}

function notBound({ cluster, namespace }: BoundPath): Problem {
  const message = `No namespace ${namespace} is bound to ${cluster}. An admin binds it with PUT /v1/namespaces/${namespace}.`;
  return new Problem(404, 'not_found', message);
}
