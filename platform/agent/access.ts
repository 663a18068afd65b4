// Permissions, and whether the agent has them. An access review asks the API server's authorizer, and stores nothing.
import pLimit from 'p-limit';
import type { KubeClient } from '../adapters/kubernetes/client.ts';

export interface Rule {
  apiGroups: [string];
  resources: string[];
  verbs: string[];
  resourceNames?: string[];
}

export interface Permissions {
  cluster: Rule[];
  /** In the agent's own namespace. */
  own?: Rule[];
}

export function rule(group: string, resources: string[], verbs: string[], resourceNames?: string[]): Rule {
  return { apiGroups: [group], resources, verbs, resourceNames };
}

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

async function isAllowed(client: KubeClient, action: Action): Promise<boolean> {
  const [resource, subresource] = action.resource.split('/');
  const spec = { resourceAttributes: { ...action, resource, subresource } };
  const body = { apiVersion: 'authorization.k8s.io/v1', kind: 'SelfSubjectAccessReview', spec };
  const path = `/apis/${body.apiVersion}/selfsubjectaccessreviews`;
  return (await client.request<{ status: { allowed: boolean } }>('POST', path, { body })).status.allowed;
}
