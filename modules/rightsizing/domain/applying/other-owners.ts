// An owner without a descriptor is known by its pods alone. The agent neither reads nor writes its object, so it needs
// no right beyond those on pods.
import { compareText, unique } from '../../../../platform/domain/collections.ts';
import { DESCRIPTORS, descriptorOf, traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type {
  ContainerSpec,
  Labels,
  OwnerReference,
  Pod,
  WorkloadObject,
} from '../../../../platform/domain/kubernetes/objects.ts';
import { withSizes } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import { controllerOf, isLive } from '../../../../platform/domain/kubernetes/pods.ts';
import { sizeAt, sized } from '../../../../platform/domain/kubernetes/sizes.ts';
import { isKnownSize } from './keep-pods.ts';
import type { State } from './state.ts';

/** Whether its own spec has to stand in for a template. The caches keep much less of any other pod. */
export function standsForTemplate(pod: Pod): boolean {
  const kind = controllerOf(pod)?.kind;
  if (kind === undefined || descriptorOf(kind) || traitsOf(kind).runsToCompletion) return false;
  return !DESCRIPTORS.some(({ podLabel }) => podLabel && pod.metadata.labels?.[podLabel] !== undefined);
}

/** What the owner would be if it had a template. Undefined while no pod shows that. */
export function ownerFromPods(owner: OwnerReference, all: readonly Pod[], state: State): WorkloadObject | undefined {
  const pods = all
    .filter(isLive)
    .sort((a, b) => compareText(b.metadata.creationTimestamp ?? '', a.metadata.creationTimestamp ?? ''));
  const [newest] = pods;
  if (!newest || !pods.every(standsForTemplate)) return undefined;

  const spec = {
    ...newest.spec,
    nodeName: undefined,
    containers: firstOfEachName(pods.flatMap((pod) => pod.spec.containers)),
    initContainers: firstOfEachName(pods.flatMap((pod) => pod.spec.initContainers ?? [])),
  };
  // A size that the agent has given a pod is not what its owner asked for.
  const declared = state.holds
    .filter((hold) => isKnownSize(state, hold, sizeAt(spec, hold) ?? {}))
    .map((hold) => sized(hold, hold.declared));
  const labels = sharedLabels(pods);
  const annotations = Object.assign({}, ...pods.map(({ metadata }) => metadata.annotations).reverse()) as Labels;
  return {
    apiVersion: owner.apiVersion,
    metadata: { namespace: newest.metadata.namespace, name: owner.name, uid: owner.uid, labels, annotations },
    spec: { replicas: pods.length, template: { metadata: { labels }, spec: withSizes(spec, declared) } },
    templateKeeper: `the ${owner.kind} ${owner.name}`,
  };
}

function firstOfEachName(containers: readonly ContainerSpec[]): ContainerSpec[] {
  const names = unique(containers.map(({ name }) => name));
  return names.flatMap((name) => containers.find((container) => container.name === name) ?? []);
}

function sharedLabels(pods: readonly Pod[]): Labels {
  const entries = Object.entries(pods[0]?.metadata.labels ?? {});
  return Object.fromEntries(
    entries.filter(([key, value]) => pods.every((pod) => pod.metadata.labels?.[key] === value)),
  );
}
