// Writes the hub's policies into the cluster. It never touches a policy without the hub's label.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConfigPolicy } from '../../../generated/models.ts';
import { hasStatus, type KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import type { Informer } from '../../../platform/adapters/kubernetes/informer.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { ANNOTATIONS, LABELS, MANAGED_BY_HUB } from '../../../platform/domain/kubernetes/names.ts';
import { hasLabels } from '../../../platform/domain/kubernetes/selectors.ts';
import { POLICIES } from '../adapters/custom-resources.ts';
import { checkSpec } from '../adapters/policy-schema.ts';
import type { PolicyObject } from '../domain/applying/objects.ts';

const HUB_LABEL = { [LABELS.managedBy]: MANAGED_BY_HUB };
const INVALID = 422;
const POLL_MS = 10;
const PATIENCE_MS = 5000;

export interface RefusedPolicy {
  policy: ConfigPolicy;
  message: string;
}

export class PolicySync {
  readonly #client: KubeClient;
  readonly #informer: Informer<PolicyObject>;
  /** So that a policy which the API server has refused is not sent again with every pull. */
  readonly #rejections = new WeakMap<ConfigPolicy, string>();
  refused: RefusedPolicy[] = [];

  constructor(client: KubeClient, informer: Informer<PolicyObject>) {
    this.#client = client;
    this.#informer = informer;
  }

  async sync(policies: readonly ConfigPolicy[]): Promise<void> {
    const refused: RefusedPolicy[] = [];
    for (const policy of policies) {
      const message = await this.#write(policy);
      if (message) refused.push({ policy, message });
    }
    this.refused = refused;

    const wanted = new Set(policies.map(({ name }) => name));
    for (const { metadata } of this.#informer.list()) {
      if (!hasLabels(metadata.labels, HUB_LABEL) || wanted.has(metadata.name) || metadata.deletionTimestamp) continue;
      await this.#client.delete(POLICIES, metadata, { uid: metadata.uid });
      await this.#untilGone(metadata.name, metadata.uid);
    }
  }

  /** Returns why the policy is not in the cluster, if it is not. Its earlier version then stays. */
  async #write(policy: ConfigPolicy): Promise<string | undefined> {
    const { id, name, type, version, spec } = policy;
    const existing = this.#informer.get({ name });
    if (existing && !hasLabels(existing.metadata.labels, HUB_LABEL)) {
      return `A policy made in the cluster has the name ${name}. Rename one of the two.`;
    }
    const annotations = {
      [ANNOTATIONS.hubPolicyId]: id,
      [ANNOTATIONS.hubVersion]: String(version),
      [ANNOTATIONS.hubPolicyType]: type,
    };
    if (existing && isSameJson(existing.spec, spec) && hasLabels(existing.metadata.annotations, annotations))
      return undefined;
    const problem = this.#rejections.get(policy) ?? checkSpec(spec).join(' ');
    if (problem) return problem;

    const metadata = {
      name,
      labels: HUB_LABEL,
      ...existing?.metadata,
      annotations: { ...existing?.metadata.annotations, ...annotations },
    };
    try {
      const client = this.#client;
      this.#informer.assume(
        await (existing ? client.replace(POLICIES, { metadata, spec }) : client.create(POLICIES, { metadata, spec })),
      );
      return undefined;
    } catch (error) {
      if (!hasStatus(error, INVALID)) throw error;
      this.#rejections.set(policy, error.message);
      return error.message;
    }
  }

  /** A deletion has no answer that the cache could take in, and decisions must not see the policy again. */
  async #untilGone(name: string, uid: string | undefined): Promise<void> {
    const isThere = (): boolean => {
      const metadata = this.#informer.get({ name })?.metadata;
      return metadata !== undefined && metadata.uid === uid && !metadata.deletionTimestamp;
    };
    for (let waited = 0; isThere(); waited += POLL_MS) {
      if (waited >= PATIENCE_MS) throw new Error(`The deleted policy ${name} is still in the agent's cache`);
      await sleep(POLL_MS);
    }
  }
}
