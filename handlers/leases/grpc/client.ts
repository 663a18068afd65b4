import type { PageRequest } from '../../../db/paging.ts';
import { callerOf } from '../../../modules/leases/hub/authentication.ts';
import type { LeasesHub } from '../../../modules/leases/hub/context.ts';
import { issueCredential } from '../../../modules/leases/hub/credentials.ts';
import type { Service } from '../../../modules/leases/hub/grpc/contract.ts';
import { createLease, releaseLease, updateLease } from '../../../modules/leases/hub/leases.ts';
import { getLease, getObject, listLeases, listShown } from '../../../modules/leases/hub/reading.ts';
import { parseSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import {
  changesOf,
  checkParent,
  exporterMessage,
  leaseMessage,
  pathOf,
  requireLeaseField,
  specOf,
} from './messages.ts';

const PAGE_SIZE = { usual: 100, largest: 1000 };

export const client: Service<'client'> = {
  getExporter: {
    allow: 'Client',
    handle: async ({ request, caller }, hub) =>
      exporterMessage(await getObject(hub, callerOf(caller), 'exporters', pathOf(request.name, caller, 'exporters'))),
  },

  listExporters: {
    allow: 'Client',
    async handle({ request, caller }, hub) {
      const namespace = checkParent(request.parent, caller);
      const filter = { kind: 'exporters' as const, namespace, labels: parseSelector(request.filter) };
      const page = await listShown(hub, callerOf(caller), filter, pageOf(request, hub));
      return { exporters: page.items.map(exporterMessage), nextPageToken: page.continue ?? '' };
    },
  },

  getLease: {
    allow: 'Client',
    handle: async ({ request, caller }, hub) =>
      leaseMessage(await getLease(hub, callerOf(caller), pathOf(request.name, caller, 'leases'))),
  },

  listLeases: {
    allow: 'Client',
    async handle({ request, caller }, hub) {
      const filter = {
        namespace: checkParent(request.parent, caller),
        state: request.onlyActive === false ? ('all' as const) : ('active' as const),
        labels: parseSelector(request.filter),
        tags: parseSelector(request.tagFilter),
      };
      const page = await listLeases(hub, callerOf(caller), filter, pageOf(request, hub));
      return { leases: page.items.map(leaseMessage), nextPageToken: page.continue ?? '' };
    },
  },

  createLease: {
    allow: 'Client',
    async handle({ request: { parent, leaseId, lease }, caller }, hub) {
      const namespace = checkParent(parent, caller);
      const input = { metadata: { name: leaseId || undefined }, spec: specOf(requireLeaseField(lease), caller) };
      return leaseMessage(await createLease(hub, callerOf(caller), namespace, input));
    },
  },

  updateLease: {
    allow: 'Client',
    async handle({ request: { addSharedWith, removeSharedWith, ...request }, caller }, hub) {
      const lease = requireLeaseField(request.lease);
      const path = pathOf(lease.name, caller, 'leases');
      const update = { spec: changesOf(lease, caller), addSharedWith, removeSharedWith };
      return leaseMessage(await updateLease(hub, callerOf(caller), path, update));
    },
  },

  deleteLease: {
    allow: 'Client',
    async handle({ request, caller }, hub) {
      await releaseLease(hub, callerOf(caller), pathOf(request.name, caller, 'leases'));
      return {};
    },
  },

  rotateToken: {
    allow: 'Client',
    async handle({ request, caller }, hub) {
      const holder = { kind: caller.kind, namespace: checkParent(request.parent, caller), name: caller.name };
      const { token } = await issueCredential(hub, callerOf(caller), holder);
      return { token, expiry: undefined };
    },
  },
};

function pageOf({ pageSize, pageToken }: { pageSize: number; pageToken: string }, { pageKey }: LeasesHub): PageRequest {
  if (pageSize < 0) throw new Problem(400, 'invalid_request', 'page_size must not be negative.');
  return { limit: Math.min(pageSize || PAGE_SIZE.usual, PAGE_SIZE.largest), continue: pageToken, key: pageKey };
}
