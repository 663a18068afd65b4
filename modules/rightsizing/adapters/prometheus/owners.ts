// Pods belong to workloads by their owner series alone. Names and labels prove nothing.
import { WorkloadKind, type WorkloadRef } from '../../../../generated/models.ts';
import { named, type ObservedSeries } from '../../../../platform/adapters/prometheus/observed-series.ts';
import { METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { podKey, subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy, maxBy } from '../../../../platform/domain/collections.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';

export const OWNER_METRICS = [METRICS.podOwner, METRICS.replicaSetOwner, METRICS.jobOwner];

/** The kinds that stand between a pod and its workload, with the metric and the label that name their owner. */
const INTERMEDIATES = [
  { kind: 'ReplicaSet', metric: METRICS.replicaSetOwner, label: 'replicaset' },
  { kind: 'Job', metric: METRICS.jobOwner, label: 'job_name' },
];

/** The top of a pod's chain of owners. A pod without any is its own, of kind Pod. */
export interface Owner {
  namespace: string;
  kind: string;
  name: string;
}

/** That a pod of this name belonged to this owner, and when. A name can be used again under another owner. */
export interface Ownership extends Pick<ObservedSeries, 'first' | 'last'> {
  pod: string;
  owner: Owner;
}

export function isWorkload(owner: Owner): owner is WorkloadRef {
  return (WorkloadKind as readonly string[]).includes(owner.kind);
}

export function ownershipKey({ owner, pod }: Ownership): string {
  return `${owner.namespace}/${pod}`;
}

export function ownershipsIn(observed: readonly ObservedSeries[]): Ownership[] {
  const parents = new Map<string, Owner | undefined>();
  for (const { kind, metric, label } of INTERMEDIATES) {
    const keyOf = ({ labels }: ObservedSeries): string =>
      workloadKey({ namespace: subject(labels, 'namespace'), kind, name: labels[label] ?? '' });
    for (const [key, owners] of groupBy(named(observed, metric), keyOf)) {
      parents.set(key, ownerIn(maxBy(controllers(owners), ({ last }) => last)?.labels ?? {}));
    }
  }

  const byPod = groupBy(named(observed, METRICS.podOwner), ({ labels }) => podKey(labels));
  return [...byPod.values()].flatMap(controllers).map(({ labels, first, last }) => {
    const pod = subject(labels, 'pod');
    const direct = ownerIn(labels) ?? { namespace: subject(labels, 'namespace'), kind: 'Pod', name: pod };
    return { pod, owner: parents.get(workloadKey(direct)) ?? direct, first, last };
  });
}

/** An object may have several owners, but only one controls it. */
function controllers(owners: ObservedSeries[]): ObservedSeries[] {
  const controlling = owners.filter(({ labels }) => labels.owner_is_controller !== 'false');
  return controlling.length > 0 ? controlling : owners;
}

function ownerIn(labels: Labels): Owner | undefined {
  const { owner_kind: kind, owner_name: name } = labels;
  return kind && name && kind !== '<none>' ? { namespace: subject(labels, 'namespace'), kind, name } : undefined;
}
