import type { Maintenance } from '../../generated/models.ts';
import { upgradeCommands } from '../../modules/fleet/domain/maintenance/chart.ts';
import type { FleetHub } from '../../modules/fleet/hub/context.ts';
import { listComponents } from '../../modules/fleet/hub/maintenance/components.ts';
import { chartOf, installSnippet } from '../../modules/fleet/hub/maintenance/install.ts';
import { checkNow, readUpdate } from '../../modules/fleet/hub/maintenance/update-check.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getMaintenance(
  { caller }: Request<'getMaintenance'>,
  hub: FleetHub,
): Promise<Reply<'getMaintenance'>> {
  const { status: update, newer } = await readUpdate(hub);
  const body: Maintenance = {
    hubVersion: hub.version,
    chartVersion: hub.options.chartVersion,
    components: await listComponents(hub, caller.scope),
    update,
    upgrade: newer && upgradeCommands(chartOf(hub), newer.version, newer.url ?? update.source),
  };
  return { status: 200, body };
}

export async function checkForUpdate(_: Request<'checkForUpdate'>, hub: FleetHub): Promise<Reply<'checkForUpdate'>> {
  return { status: 200, body: await checkNow(hub) };
}

export async function getClusterInstall(
  { caller, path, query }: Request<'getClusterInstall'>,
  hub: FleetHub,
): Promise<Reply<'getClusterInstall'>> {
  return { status: 200, body: await installSnippet(hub, caller.scope, path.cluster, query) };
}
