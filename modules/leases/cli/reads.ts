import type { Lease } from '../../../generated/models.ts';
import type { operations } from '../../../generated/schema.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { allPages } from '../../../platform/adapters/hub/paging.ts';
import { tableOr } from '../../../platform/cli/output.ts';
import { leaseName, pathTo, withLab, type Lab } from './connection.ts';
import { COLUMNS, describeLease, rowOf } from './describe.ts';
import type { LeaseFlags, SelectorFlags } from './options.ts';
import { print } from './output.ts';

export interface ListFlags extends LeaseFlags, SelectorFlags {
  all?: boolean;
  owner?: string;
  tag?: string;
}

type Filter = operations['listLeases']['parameters']['query'];

export function list(flags: ListFlags): Promise<void> {
  const { all, owner: client, selector: labelSelector, tag: tagSelector } = flags;
  return withLab(flags, async (lab) => {
    const items = await readLeases(lab, { state: all ? 'all' : 'active', client, labelSelector, tagSelector });
    const whenEmpty = all ? 'No leases.' : 'No active leases. --all also lists those that have ended.';
    await print(flags, { items }, () => tableOr(whenEmpty, COLUMNS, items.map(rowOf)));
  });
}

export function get(given: string | undefined, flags: LeaseFlags): Promise<void> {
  const name = leaseName(given);
  return withLab(flags, async (lab) => {
    const lease = await readLease(lab, name);
    await print(flags, lease, () => describeLease(lease));
  });
}

export function readLeases({ hub, namespace }: Lab, filter: Filter): Promise<Lease[]> {
  return allPages((page) => {
    const params = { path: { namespace }, query: { ...filter, ...page } };
    return bodyOf(hub.GET('/v1/namespaces/{namespace}/leases', { params }));
  });
}

/** With `wait`, the hub holds its answer for so many seconds while the lease is in the queue. */
export function readLease(
  lab: Lab,
  name: string,
  { wait, signal }: { wait?: number; signal?: AbortSignal } = {},
): Promise<Lease> {
  const params = { path: pathTo(lab, name), query: { wait } };
  return bodyOf(lab.hub.GET('/v1/namespaces/{namespace}/leases/{name}', { params, signal }));
}
