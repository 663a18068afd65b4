// Whether the cluster has the CRDs and permissions that a part needs. Every account may ask that, and it stores nothing.
import pLimit from 'p-limit';
import { hasStatus, type KubeClient } from '../adapters/kubernetes/client.ts';
import type { Resource } from '../adapters/kubernetes/resources.ts';
import { listSome } from '../domain/text.ts';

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

const REVIEWS_AT_ONCE = 4;

export function rule(group: string, resources: string[], verbs: string[], resourceNames?: string[]): Rule {
  return { apiGroups: [group], resources, verbs, resourceNames };
}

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

export interface Needs extends Permissions {
  crds: Resource[];
  /** What grants the permissions, such as `deploy/agent/rbac.yaml`. */
  manifest: string;
}

export class NeedsCheck {
  readonly #client: KubeClient;
  readonly #needs: Needs;
  readonly #actions: Action[];
  #lacking?: { action: Action; message: string };

  /** `namespace` is where the permissions under `own` are needed. */
  constructor(client: KubeClient, needs: Needs, namespace: string) {
    this.#client = client;
    this.#needs = needs;
    this.#actions = [...actionsOf(needs.cluster), ...actionsOf(needs.own ?? [], namespace)];
  }

  /** What is missing and how to mend that, or undefined if nothing is. Rejects if the API server does not answer. */
  async missing(): Promise<string | undefined> {
    // While one permission is still denied, the others need not be asked for.
    if (this.#lacking && (await deniedOf(this.#client, [this.#lacking.action])).length > 0)
      return this.#lacking.message;
    this.#lacking = undefined;

    const unserved = await this.#unserved();
    if (unserved.length > 0)
      return `The cluster lacks the CRDs for ${unserved.join(', ')}. Run "kubectl apply -f crds".`;

    const denied = await deniedOf(this.#client, this.#actions);
    const [action] = denied;
    if (!action) return undefined;
    const place = denied.every(({ namespace }) => namespace) ? ` in the namespace ${action.namespace ?? ''}` : '';
    const lacking = listSome(denied.map(({ verb, resource, name }) => [verb, resource, name].join(' ').trim())) + place;
    this.#lacking = { action, message: `The agent may not ${lacking}. Apply ${this.#needs.manifest}.` };
    return this.#lacking.message;
  }

  async #unserved(): Promise<string[]> {
    const { crds } = this.#needs;
    const served = new Set<string>();
    for (const apiVersion of new Set(crds.map((crd) => crd.apiVersion))) {
      const { resources } = await this.#client
        .request<{ resources: { name: string }[] }>('GET', `/apis/${apiVersion}`)
        .catch((error: unknown) => {
          if (!hasStatus(error, 404)) throw error;
          return { resources: [] };
        });
      for (const { name } of resources) served.add(`${apiVersion}/${name}`);
    }
    return crds.filter(({ apiVersion, plural }) => !served.has(`${apiVersion}/${plural}`)).map(({ kind }) => kind);
  }
}
