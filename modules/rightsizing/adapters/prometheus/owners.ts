// Pods belong to workloads by their owner series alone. Names and labels prove nothing.
import type { WorkloadRef } from '../../../../generated/models.ts';
import { named, type ObservedSeries } from '../../../../platform/adapters/prometheus/observed-series.ts';
import { METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { podKey, subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy, maxBy } from '../../../../platform/domain/collections.ts';
import { withoutGeneratedParts } from '../../../../platform/domain/kubernetes/generated-names.ts';
import { BARE_POD, NODE, parseKind, traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';

/** The kinds that stand between a pod and its workload, with the metric and the label that name their owner. */
const INTERMEDIATES = [
  { kind: 'ReplicaSet', metric: METRICS.replicaSetOwner, label: 'replicaset' },
  { kind: 'ReplicationController', metric: METRICS.replicationControllerOwner, label: 'replicationcontroller' },
  { kind: 'Job', metric: METRICS.jobOwner, label: 'job_name' },
];

export const OWNER_METRICS = [METRICS.podOwner, ...INTERMEDIATES.map(({ metric }) => metric)];

/** That a pod of this name belonged to this owner, and when. A name can be used again under another owner. */
export interface Ownership extends Pick<ObservedSeries, 'first' | 'last'> {
  pod: string;
  owner: WorkloadRef;
  /** The metric that would have said whether the owner has one of its own, and did not. */
  lacks?: string;
}

export function ownershipKey({ owner, pod }: Ownership): string {
  return `${owner.namespace}/${pod}`;
}

export function ownershipsIn(observed: readonly ObservedSeries[]): Ownership[] {
  const parents = new Map<string, WorkloadRef | undefined>();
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
    const direct = ownerIn(labels);
    const key = direct ? workloadKey(direct) : '';
    const owner = workloadOf(parents.get(key) ?? direct, subject(labels, 'namespace'), pod);
    const lacks = parents.has(key) ? undefined : INTERMEDIATES.find(({ kind }) => kind === direct?.kind)?.metric;
    return { pod, owner, first, last, lacks };
  });
}

/** A node's static pods have nothing in common, nor has a pod with the one that started it. */
function workloadOf(top: WorkloadRef | undefined, namespace: string, pod: string): WorkloadRef {
  if (top && top.kind !== NODE && top.kind !== BARE_POD) return grouped(top);
  const name = top?.kind === NODE && pod.endsWith(`-${top.name}`) ? pod.slice(0, -top.name.length - 1) : pod;
  return grouped({ namespace, kind: BARE_POD, name });
}

export function grouped(owner: WorkloadRef): WorkloadRef {
  const { hasGeneratedNames, runsToCompletion: isRun } = traitsOf(owner.kind);
  return hasGeneratedNames ? { ...owner, name: withoutGeneratedParts(owner.name, { isRun }) } : owner;
}

/** An object may have several owners, but only one controls it. */
function controllers(owners: ObservedSeries[]): ObservedSeries[] {
  const controlling = owners.filter(({ labels }) => labels.owner_is_controller !== 'false');
  return controlling.length > 0 ? controlling : owners;
}

/** Where there is no owner, kube-state-metrics gives the kind as `<none>` or leaves it empty. */
export function ownerIn(labels: Labels): WorkloadRef | undefined {
  const { owner_kind: text = '', owner_name: name } = labels;
  const kind = parseKind(text);
  return kind && name ? { namespace: subject(labels, 'namespace'), kind, name } : undefined;
}
