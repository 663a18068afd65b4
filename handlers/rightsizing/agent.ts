import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import { evaluateHealth } from '../../modules/rightsizing/hub/sync/application-health.ts';
import { pullConfig } from '../../modules/rightsizing/hub/sync/config.ts';
import { ingestEvents, ingestStatuses, listThrottled } from '../../modules/rightsizing/hub/sync/reports.ts';
import { isNotModified } from '../../platform/domain/versions.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getClusterConfig(
  { caller, path, headers }: Request<'getClusterConfig'>,
  hub: RightsizingHub,
): Promise<Reply<'getClusterConfig'>> {
  const config = await pullConfig(hub, caller, path.cluster);
  const version = config.configVersion;
  if (isNotModified(headers['if-none-match'], version)) return { status: 304, version };
  return { status: 200, body: config, version };
}

export async function reportWorkloadStatus(
  { caller, path, body }: Request<'reportWorkloadStatus'>,
  hub: RightsizingHub,
): Promise<Reply<'reportWorkloadStatus'>> {
  return { status: 200, body: await ingestStatuses(hub, caller.scope, path.cluster, body) };
}

export async function reportEvents(
  { caller, path, body }: Request<'reportEvents'>,
  hub: RightsizingHub,
): Promise<Reply<'reportEvents'>> {
  return { status: 200, body: await ingestEvents(hub, caller.scope, path.cluster, body.items) };
}

export async function listThrottledContainers(
  { caller, path, query, signal }: Request<'listThrottledContainers'>,
  hub: RightsizingHub,
): Promise<Reply<'listThrottledContainers'>> {
  const items = await listThrottled(hub, caller.scope, { ...query, cluster: path.cluster }, signal);
  return { status: 200, body: { items } };
}

export async function getApplicationHealth(
  { caller, path, query, signal }: Request<'getApplicationHealth'>,
  hub: RightsizingHub,
): Promise<Reply<'getApplicationHealth'>> {
  return { status: 200, body: await evaluateHealth(hub, caller.scope, { ...query, cluster: path.cluster }, signal) };
}
