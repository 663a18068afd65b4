import type { Handlers } from '../../modules/leases/hub/context.ts';
import { createObject, deleteObject, updateObject } from '../../modules/leases/hub/objects.ts';
import { getObject, listShown } from '../../modules/leases/hub/reading.ts';
import { parseSelector } from '../../platform/domain/kubernetes/selector-text.ts';
import { objectReply } from './replies.ts';

const kind = 'policies';

export const listAccessPolicies: Handlers['listAccessPolicies'] = async ({ caller, path, query, page }, hub) => ({
  status: 200,
  body: await listShown(hub, caller, { ...path, kind, labels: parseSelector(query.labelSelector ?? '') }, page),
});

export const createAccessPolicy: Handlers['createAccessPolicy'] = async ({ caller, path, body }, hub) =>
  objectReply(201, await createObject(hub, caller, { ...path, kind }, body));

export const getAccessPolicy: Handlers['getAccessPolicy'] = async ({ caller, path }, hub) =>
  objectReply(200, await getObject(hub, caller, kind, path));

export const updateAccessPolicy: Handlers['updateAccessPolicy'] = async ({ caller, path, headers, body }, hub) =>
  objectReply(200, await updateObject(hub, caller, { ...path, kind, ifMatch: headers['if-match'] }, body));

export const deleteAccessPolicy: Handlers['deleteAccessPolicy'] = async ({ caller, path, headers }, hub) => {
  await deleteObject(hub, caller, { ...path, kind, ifMatch: headers['if-match'] });
  return { status: 204 };
};
