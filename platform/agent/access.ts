// The rbac.* checks. An access review asks the API server's authorizer, and stores nothing.
import pLimit from 'p-limit';
import type { KubeClient } from '../adapters/kubernetes/client.ts';
import { groupBy } from '../domain/collections.ts';
import { advice, pass, problem } from '../../modules/fleet/domain/readiness/finding.ts';
import { listSome } from '../domain/text.ts';
import type { Finding, SelfCheckInput } from '../../modules/rightsizing/agent/self-checks/finding.ts';
import { grant } from '../../modules/rightsizing/agent/self-checks/grant.ts';
import { CAPABILITIES, type Capability, type Rule } from '../../modules/rightsizing/agent/self-checks/permissions.ts';

const REVIEWS_AT_ONCE = 4;

export interface Action {
  group: string;
  /** With its subresource, as in `pods/resize`. */
  resource: string;
  verb: string;
  name?: string;
  namespace?: string;
}

export function actionsOf(rules: readonly Rule[], namespace?: string): Action[] {
  return rules.flatMap(({ apiGroups: [group], resources, verbs, resourceNames = [undefined] }) =>
    resources.flatMap((resource) =>
      resourceNames.flatMap((name) => verbs.map((verb) => ({ group, resource, verb, name, namespace }))),
    ),
  );
}

export async function deniedOf(client: KubeClient, actions: readonly Action[]): Promise<Action[]> {
  const allowed = await pLimit(REVIEWS_AT_ONCE).map(actions, (action) => isAllowed(client, action));
  return actions.filter((_, index) => !allowed[index]);
}

export async function checkAccess(input: SelfCheckInput, name: Capability): Promise<Finding> {
  const permissions = CAPABILITIES[name];
  const own = input.namespace ? actionsOf(permissions.own ?? [], input.namespace) : [];
  const actions = [...actionsOf(permissions.cluster), ...own];
  const denied = await deniedOf(input.client, actions);

  const finding = await findingOf(input, name, denied);
  const missing = denied.length > 0 ? rulesFor(denied).map((rule) => JSON.stringify(rule)) : undefined;
  return { ...finding, capability: { name, granted: denied.length === 0, missing, message: finding.message } };
}

async function findingOf(input: SelfCheckInput, name: Capability, denied: Action[]): Promise<Finding> {
  const { purpose, changesWorkloads } = CAPABILITIES[name];
  // Whatever RBAC allows, the hub must not take this cluster to be ready for automation.
  if (input.readOnly && changesWorkloads) {
    const remedy = advice('To let it apply recommendations, start the agent without --read-only.');
    return problem(`The agent is read-only, so it does not ${purpose}.`, remedy);
  }
  if (denied.length === 0) return pass(`The agent may ${purpose}.`);
  const lacking = listSome(denied.map(({ verb, resource }) => `${verb} ${resource}`));
  return problem(`To ${purpose}, the agent also needs: ${lacking}.`, await grant(input, name, CAPABILITIES[name]));
}

async function isAllowed(client: KubeClient, action: Action): Promise<boolean> {
  const [resource, subresource] = action.resource.split('/');
  const spec = { resourceAttributes: { ...action, resource, subresource } };
  const body = { apiVersion: 'authorization.k8s.io/v1', kind: 'SelfSubjectAccessReview', spec };
  const path = `/apis/${body.apiVersion}/selfsubjectaccessreviews`;
  return (await client.request<{ status: { allowed: boolean } }>('POST', path, { body })).status.allowed;
}

function rulesFor(actions: readonly Action[]): Rule[] {
  const byObject = groupBy(actions, ({ group, resource, name = '' }) => `${group} ${resource} ${name}`);
  return [...byObject.values()].flatMap((same) =>
    same.slice(0, 1).map(({ group, resource, name }): Rule => ({
      apiGroups: [group],
      resources: [resource],
      verbs: same.map(({ verb }) => verb),
      resourceNames: name === undefined ? undefined : [name],
    })),
  );
}
