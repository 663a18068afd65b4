import { inSnapshot } from '../../db/database.ts';
import { listPolicyReports } from '../../db/fleet/agents.ts';
import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import { explainPolicy } from '../../modules/rightsizing/hub/policy/effective.ts';
import { previewChanges } from '../../modules/rightsizing/hub/policy/preview.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getEffectivePolicy(
  { caller, path }: Request<'getEffectivePolicy'>,
  { db }: RightsizingHub,
): Promise<Reply<'getEffectivePolicy'>> {
  return { status: 200, body: await inSnapshot(db, (snapshot) => explainPolicy(snapshot, caller.scope, path.id)) };
}

export async function getPolicyInventory(
  { caller, query }: Request<'getPolicyInventory'>,
  { db }: RightsizingHub,
): Promise<Reply<'getPolicyInventory'>> {
  const reports = await listPolicyReports(db, caller.scope, query.cluster);
  return { status: 200, body: { items: reports.map(({ inventory }) => inventory) } };
}

export async function previewPolicyChange(
  { caller, body, signal }: Request<'previewPolicyChange'>,
  { db }: RightsizingHub,
): Promise<Reply<'previewPolicyChange'>> {
  return { status: 200, body: await previewChanges(db, caller.scope, body, signal) };
}
