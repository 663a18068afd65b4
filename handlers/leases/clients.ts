import type { Handlers } from '../../modules/leases/hub/context.ts';
import { issueCredential } from '../../modules/leases/hub/credentials.ts';
import { createObject, deleteObject, updateObject } from '../../modules/leases/hub/objects.ts';
import { getObject, listShown } from '../../modules/leases/hub/reading.ts';
import { parseSelector } from '../../platform/domain/kubernetes/selector-text.ts';
import { objectReply } from './replies.ts';

const kind = 'clients';

export const listClients: Handlers['listClients'] = async ({ caller, path, query, page }, hub) => ({
  status: 200,
  body: await listShown(hub, caller, { ...path, kind, labels: parseSelector(query.labelSelector ?? '') }, page),
});

export const createClient: Handlers['createClient'] = async ({ caller, path, body }, hub) =>
  objectReply(201, await createObject(hub, caller, { ...path, kind }, { spec: {}, ...body }));

export const getClient: Handlers['getClient'] = async ({ caller, path }, hub) =>
  objectReply(200, await getObject(hub, caller, kind, path));

export const updateClient: Handlers['updateClient'] = async ({ caller, path, headers, body }, hub) =>
  objectReply(
    200,
    await updateObject(hub, caller, { ...path, kind, ifMatch: headers['if-match'] }, { spec: {}, ...body }),
  );

export const deleteClient: Handlers['deleteClient'] = async ({ caller, path, headers }, hub) => {
  await deleteObject(hub, caller, { ...path, kind, ifMatch: headers['if-match'] });
  return { status: 204 };
};

export const issueClientCredential: Handlers['issueClientCredential'] = async ({ caller, path }, hub) => ({
  status: 201,
  body: await issueCredential(hub, caller, { ...path, kind }),
});
