import * as datasources from '../../modules/fleet/hub/datasources/datasources.ts';
import * as trial from '../../modules/fleet/hub/datasources/trial.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';

export async function listDatasources(
  { caller }: Request<'listDatasources'>,
  hub: Hub,
): Promise<Reply<'listDatasources'>> {
  return { status: 200, body: { items: await datasources.listDatasources(hub, caller.scope) } };
}

export async function createDatasource(
  { caller, body }: Request<'createDatasource'>,
  hub: Hub,
): Promise<Reply<'createDatasource'>> {
  const datasource = await datasources.createDatasource(hub, caller, body);
  return { status: 201, body: datasource, version: datasource.version };
}

export async function getDatasource(
  { caller, path }: Request<'getDatasource'>,
  hub: Hub,
): Promise<Reply<'getDatasource'>> {
  const datasource = await datasources.getDatasource(hub, caller.scope, path.datasourceId);
  return { status: 200, body: datasource, version: datasource.version };
}

export async function updateDatasource(
  { caller, path, headers, body }: Request<'updateDatasource'>,
  hub: Hub,
): Promise<Reply<'updateDatasource'>> {
  const datasource = await datasources.updateDatasource(
    hub,
    caller,
    { id: path.datasourceId, ifMatch: headers['if-match'] },
    body,
  );
  return { status: 200, body: datasource, version: datasource.version };
}

export async function deleteDatasource(
  { caller, path, headers, body }: Request<'deleteDatasource'>,
  hub: Hub,
): Promise<Reply<'deleteDatasource'>> {
  await datasources.deleteDatasource(hub, caller, { id: path.datasourceId, ifMatch: headers['if-match'] }, body.reason);
  return { status: 204 };
}

export async function testDatasource(
  { path, body, signal }: Request<'testDatasource'>,
  hub: Hub,
): Promise<Reply<'testDatasource'>> {
  return { status: 200, body: await trial.testDatasource(hub, path.datasourceId, body, signal) };
}
