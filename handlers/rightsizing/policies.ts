import * as stored from '../../db/rightsizing/policy/policies.ts';
import * as versions from '../../db/rightsizing/policy/versions.ts';
import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import * as policies from '../../modules/rightsizing/hub/policy/policies.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listPolicies(
  { caller, query }: Request<'listPolicies'>,
  { db }: RightsizingHub,
): Promise<Reply<'listPolicies'>> {
  const clusters = query.cluster === undefined ? undefined : [query.cluster];
  return { status: 200, body: { items: await stored.listPolicies(db, caller.scope, { ...query, clusters }) } };
}

export async function createPolicy(
  { caller, body }: Request<'createPolicy'>,
  hub: RightsizingHub,
): Promise<Reply<'createPolicy'>> {
  const policy = await policies.createPolicy(hub, caller, body);
  hub.wakeJobs();
  return { status: 201, body: policy, version: policy.version };
}

export async function getPolicy(
  { caller, path }: Request<'getPolicy'>,
  { db }: RightsizingHub,
): Promise<Reply<'getPolicy'>> {
  const policy = await stored.getPolicy(db, caller.scope, path.policyId);
  return { status: 200, body: policy, version: policy.version };
}

export async function updatePolicy(
  { caller, path, headers, body }: Request<'updatePolicy'>,
  hub: RightsizingHub,
): Promise<Reply<'updatePolicy'>> {
  const policy = await policies.updatePolicy(hub, caller, { id: path.policyId, ifMatch: headers['if-match'] }, body);
  hub.wakeJobs();
  return { status: 200, body: policy, version: policy.version };
}

export async function deletePolicy(
  { caller, path, headers, body }: Request<'deletePolicy'>,
  hub: RightsizingHub,
): Promise<Reply<'deletePolicy'>> {
  const at = { id: path.policyId, ifMatch: headers['if-match'] };
  const policy = await policies.deletePolicy(hub, caller, at, body.reason);
  hub.wakeJobs();
  return { status: 200, body: policy, version: policy.version };
}

export async function listPolicyVersions(
  { caller, path, page }: Request<'listPolicyVersions'>,
  { db }: RightsizingHub,
): Promise<Reply<'listPolicyVersions'>> {
  const { id } = await stored.getPolicy(db, caller.scope, path.policyId);
  const history = await versions.listPolicyVersions(db, caller.scope, id, page);
  return { status: 200, body: { items: history.items, continue: history.continue } };
}

export async function revertPolicy(
  { caller, path, headers, body }: Request<'revertPolicy'>,
  hub: RightsizingHub,
): Promise<Reply<'revertPolicy'>> {
  const policy = await policies.revertPolicy(hub, caller, { id: path.policyId, ifMatch: headers['if-match'] }, body);
  hub.wakeJobs();
  return { status: 200, body: policy, version: policy.version };
}
