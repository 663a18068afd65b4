import type { WorkloadRef } from '../../../generated/models.ts';
import { sha256Of } from '../../../platform/adapters/digest.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import type { KubeObject, WorkloadObject } from '../../../platform/domain/kubernetes/objects.ts';
import {
  candidateOf,
  resolvePolicy,
  type ClusterRules,
  type PolicyCandidate,
  type Resolution,
} from '../domain/policy/resolve.ts';
import type { ClusterView } from './cluster-view.ts';

export type ResolvedPolicy = Omit<Resolution, 'layers' | 'fields'> & { digest: string };

/** The policy of each workload, worked out again only when it or a policy has changed. */
export class Resolver {
  readonly #view: ClusterView;
  readonly #cluster: ClusterRules;
  #candidates?: PolicyCandidate[];
  #resolved = new WeakMap<WorkloadObject, ResolvedPolicy>();
  #matches?: Map<string, number>;

  constructor(view: ClusterView, cluster: ClusterRules) {
    this.#view = view;
    this.#cluster = cluster;
    view.policies.onChange((after, before) => {
      if (!changesResolution(after, before)) return;
      this.#candidates = undefined;
      this.#resolved = new WeakMap();
      this.#matches = undefined;
    });
    // An owner without a descriptor has no object to watch, but gets a record.
    for (const informer of [...view.workloads.values(), view.records]) {
      informer.onChange((after, before) => {
        if (changesMatches(after, before)) this.#matches = undefined;
      });
    }
  }

  get candidates(): PolicyCandidate[] {
    return (this.#candidates ??= this.#view.policies
      .list()
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map(candidateOf));
  }

  resolve(workload: WorkloadRef, object: WorkloadObject): ResolvedPolicy {
    let resolved = this.#resolved.get(object);
    if (!resolved) {
      const { labels = {}, annotations = {} } = object.metadata;
      const { rules, modes, settings, policy, override, onlyAdvises, warnings } = resolvePolicy(
        { ...workload, labels, annotations },
        this.candidates,
        this.#cluster,
      );
      const digest = sha256Of(JSON.stringify([rules, settings])).slice(0, 16);
      resolved = { rules, modes, settings, policy, override, onlyAdvises, warnings, digest };
      this.#resolved.set(object, resolved);
    }
    return resolved;
  }

  /** The workloads for which this policy wins, or is the override. */
  matchesOf(policyName: string): number {
    return (this.#matches ??= this.#countMatches()).get(policyName) ?? 0;
  }

  #countMatches(): Map<string, number> {
    const matches = new Map<string, number>();
    for (const workload of this.#view.allWorkloads()) {
      const object = this.#view.objectOf(workload);
      const { policy, override } = object ? this.resolve(workload, object) : {};
      for (const name of [policy, override]) if (name) matches.set(name, (matches.get(name) ?? 0) + 1);
    }
    return matches;
  }
}

/** False for a change of nothing but the status. */
export function changesResolution(after: KubeObject | undefined, before: KubeObject | undefined): boolean {
  const essence = (object: KubeObject | undefined): unknown =>
    object && { ...object.metadata, resourceVersion: undefined };
  return !isSameJson(essence(after), essence(before));
}

export function changesMatches(after: KubeObject | undefined, before: KubeObject | undefined): boolean {
  return !after || !before || !isSameJson(after.metadata.labels, before.metadata.labels);
}
