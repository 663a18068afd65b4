import { listSettingsVersions as listVersions } from '../../db/fleet/settings.ts';
import type { FleetHub } from '../../modules/fleet/hub/context.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listSettingsVersions(
  { path, page }: Request<'listSettingsVersions'>,
  { db }: FleetHub,
): Promise<Reply<'listSettingsVersions'>> {
  return { status: 200, body: await listVersions(db, path.section, page) };
}
