// Whether the cluster has what a part of the agent needs. Discovery and access reviews are open to every account.
import { hasStatus, type KubeClient } from '../adapters/kubernetes/client.ts';
import type { Resource } from '../adapters/kubernetes/resources.ts';
import { listSome } from '../domain/text.ts';
import { actionsOf, deniedOf, type Action, type Permissions } from './access.ts';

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
