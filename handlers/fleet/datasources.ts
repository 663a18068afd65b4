import type { FleetHub } from '../../modules/fleet/hub/context.ts';
import * as datasources from '../../modules/fleet/hub/datasources/datasources.ts';
import * as trial from '../../modules/fleet/hub/readiness/inspection.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listDatasources(
  { caller }: Request<'listDatasources'>,
  hub: FleetHub,
): Promise<Reply<'listDatasources'>> {
  return { status: 200, body: { items: await datasources.listDatasources(hub, caller.scope) } };
}

export async function createDatasource(
  { caller, body }: Request<'createDatasource'>,
  hub: FleetHub,
): Promise<Reply<'createDatasource'>> {
  const datasource = await datasources.createDatasource(hub, caller, body);
  return { status: 201, body: datasource, version: datasource.version };
}

export async function getDatasource(
  { caller, path }: Request<'getDatasource'>,
  hub: FleetHub,
): Promise<Reply<'getDatasource'>> {
  const datasource = await datasources.getDatasource(hub, caller.scope, path.datasourceId);
  return { status: 200, body: datasource, version: datasource.version };
}

export async function updateDatasource(
  { caller, path, headers, body }: Request<'updateDatasource'>,
  hub: FleetHub,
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
  hub: FleetHub,
): Promise<Reply<'deleteDatasource'>> {
  await datasources.deleteDatasource(hub, caller, { id: path.datasourceId, ifMatch: headers['if-match'] }, body.reason);
  return { status: 204 };
}

export async function testDatasource(
  { path, body, signal }: Request<'testDatasource'>,
  hub: FleetHub,
): Promise<Reply<'testDatasource'>> {
  return { status: 200, body: await trial.testDatasource(hub, path.datasourceId, body, signal) };
}
