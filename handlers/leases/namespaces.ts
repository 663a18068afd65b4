import { listNamespaces } from '../../db/leases/namespaces.ts';
import { namespaceView } from '../../modules/leases/domain/object-views.ts';
import type { Handlers } from '../../modules/leases/hub/context.ts';
import { deleteNamespace, putNamespace } from '../../modules/leases/hub/namespaces.ts';
import { readVisibleLab } from '../../modules/leases/hub/reading.ts';

export const listLeaseNamespaces: Handlers['listLeaseNamespaces'] = async ({ caller }, { db }) => {
  const namespaces = await listNamespaces(db, caller.scope, caller.session?.user.username);
  return { status: 200, body: { items: namespaces.map(namespaceView) } };
};

export const getLeaseNamespace: Handlers['getLeaseNamespace'] = async ({ caller, path }, hub) => {
  const body = namespaceView((await readVisibleLab(hub, caller, path.namespace)).lab.namespace);
  return { status: 200, body, version: body.version };
};

export const putLeaseNamespace: Handlers['putLeaseNamespace'] = async ({ caller, path, headers, body }, hub) => {
  const namespace = await putNamespace(hub, caller, { ...path, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: namespace, version: namespace.version };
};

export const deleteLeaseNamespace: Handlers['deleteLeaseNamespace'] = async ({ caller, path, headers }, hub) => {
  await deleteNamespace(hub, caller, { ...path, ifMatch: headers['if-match'] });
  return { status: 204 };
};
