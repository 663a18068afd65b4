import type { Db } from '../../../db/database.ts';
import * as leases from '../../../db/leases/leases.ts';
import { readLastSeen } from '../../../db/leases/liveness.ts';
import { listObjects } from '../../../db/leases/objects.ts';
import type { Page, PageRequest } from '../../../db/paging.ts';
import type { Exporter, ExporterAccessPolicy, Lease, LeaseClient } from '../../../generated/models.ts';
import { requireNamespace, type Caller } from '../../../platform/domain/caller.ts';
import type { LabelSelector } from '../../../platform/domain/kubernetes/objects.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { requireVisible } from '../domain/access.ts';
import { isUngranted, type Lab, type LabLease } from '../domain/lab.ts';
import { leaseView } from '../domain/lease-view.ts';
import { clientView, exporterView, policyView, type View } from '../domain/object-views.ts';
import { find, type Kind, type Objects } from '../domain/objects.ts';
import type { LeasesHub } from './context.ts';
import { follow } from './following.ts';
import type { LabView } from './labs.ts';

export interface ObjectPath {
  namespace: string;
  name: string;
}

export interface Shown {
  exporters: Exporter;
  clients: LeaseClient;
  policies: ExporterAccessPolicy;
}

const VIEWS: { [K in Kind]: (view: View, object: Objects[K], lastSeen?: number) => Shown[K] } = {
  exporters: exporterView,
  clients: clientView,
  policies: policyView,
};

export async function readVisibleLab(hub: LeasesHub, caller: Caller, namespace: string): Promise<LabView> {
  requireNamespace(caller, namespace);
  const view = await hub.labs.read(namespace);
  requireVisible(caller, view.lab);
  return view;
}

export async function getLease(hub: LeasesHub, caller: Caller, { namespace, name }: ObjectPath): Promise<Lease> {
  const view = await readVisibleLab(hub, caller, namespace);
  return leaseView(view, await requireLease(hub.db, view.lab, name));
}

/** Answers once the lease is granted or has ended, and at the latest after `wait` seconds. */
export async function awaitLease(
  hub: LeasesHub,
  caller: Caller,
  path: ObjectPath,
  { wait, signal }: { wait: number; signal: AbortSignal },
): Promise<Lease> {
  const lease = await getLease(hub, caller, path);
  if (wait === 0 || lease.status.ended || lease.status.exporterRef) return lease;

  for await (const { lab } of follow(hub, path.namespace, [signal, hub.stopping], wait)) {
    const current = lab.leases.get(path.name);
    if (!current || !isUngranted(current)) break;
  }
  return getLease(hub, caller, path);
}

export async function listLeases(
  hub: LeasesHub,
  caller: Caller,
  filter: leases.LeaseFilter & { namespace: string },
  page: PageRequest,
): Promise<Page<Lease>> {
  const view = await readVisibleLab(hub, caller, filter.namespace);
  const found = await leases.listLeases(hub.db, filter.namespace, filter, page);
  return { ...found, items: found.items.map((lease) => leaseView(view, lease)) };
}

/** Also one that has ended. */
export async function requireLease(db: Db, lab: Lab, name: string): Promise<LabLease> {
  const lease = lab.leases.get(name) ?? (await leases.findLease(db, lab.namespace.name, name));
  if (lease) return lease;
  throw new Problem(
    404,
    'not_found',
    `There is no lease ${name.slice(0, 253)} in the namespace ${lab.namespace.name}.`,
  );
}

export async function getObject<K extends Kind>(
  hub: LeasesHub,
  caller: Caller,
  kind: K,
  { namespace, name }: ObjectPath,
): Promise<Shown[K]> {
  const view = await readVisibleLab(hub, caller, namespace);
  return showObject(hub, view, kind, name);
}

export async function showObject<K extends Kind>(
  { db }: LeasesHub,
  view: View,
  kind: K,
  name: string,
): Promise<Shown[K]> {
  const object = find(view.lab, kind, name);
  const seen = kind === 'exporters' ? await readLastSeen(db, view.lab.namespace.name, [name]) : undefined;
  return VIEWS[kind](view, object, seen?.get(name));
}

export async function listShown<K extends Kind>(
  hub: LeasesHub,
  caller: Caller,
  filter: { kind: K; namespace: string; labels?: LabelSelector },
  page: PageRequest,
): Promise<Page<Shown[K]>> {
  const { kind, namespace } = filter;
  const view = await readVisibleLab(hub, caller, namespace);
  const found = await listObjects(hub.db, filter, page);
  const names = found.items.map(({ name }) => name);
  const seen = kind === 'exporters' ? await readLastSeen(hub.db, namespace, names) : undefined;
  return { ...found, items: found.items.map((object) => VIEWS[kind](view, object, seen?.get(object.name))) };
}
