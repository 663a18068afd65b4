import type { Handlers } from '../../modules/leases/hub/context.ts';
import * as leases from '../../modules/leases/hub/leases.ts';
import * as reading from '../../modules/leases/hub/reading.ts';
import { parseSelector } from '../../platform/domain/kubernetes/selector-text.ts';
import { requireTime } from '../../platform/domain/time-range.ts';
import { objectReply } from './replies.ts';

export const listLeases: Handlers['listLeases'] = async ({ caller, path, query, page }, hub) => {
  const { state, client, order, endedAfter, labelSelector = '', tagSelector = '' } = query;
  const filter = {
    ...path,
    state,
    client,
    order,
    endedAfter: endedAfter === undefined ? undefined : requireTime(endedAfter, 'invalid_ended_after'),
    labels: parseSelector(labelSelector),
    tags: parseSelector(tagSelector),
  };
  return { status: 200, body: await reading.listLeases(hub, caller, filter, page) };
};

export const createLease: Handlers['createLease'] = async ({ caller, path, body }, hub) =>
  objectReply(201, await leases.createLease(hub, caller, path.namespace, body));

export const getLease: Handlers['getLease'] = async ({ caller, path, query, signal }, hub) =>
  objectReply(200, await reading.awaitLease(hub, caller, path, { wait: query.wait, signal }));

export const updateLease: Handlers['updateLease'] = async ({ caller, path, headers, body }, hub) =>
  objectReply(200, await leases.updateLease(hub, caller, { ...path, ifMatch: headers['if-match'] }, body));

export const releaseLease: Handlers['releaseLease'] = async ({ caller, path }, hub) =>
  objectReply(200, await leases.releaseLease(hub, caller, path));
