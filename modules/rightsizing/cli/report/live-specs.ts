// What the cluster's objects say and metrics cannot: heap flags, runtime settings, native sidecars and HPAs' specs.
import type { KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { KubeError } from '../../../../platform/adapters/kubernetes/errors.ts';
import {
  HORIZONTAL_AUTOSCALERS,
  PODS,
  workloadResource,
  type Resource,
} from '../../../../platform/adapters/kubernetes/resources.ts';
import { groupBy, unique } from '../../../../platform/domain/collections.ts';
import { BARE_POD, descriptorOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { HorizontalPodAutoscaler, KubeObject, PodSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { allContainers, controllerOf } from '../../../../platform/domain/kubernetes/pods.ts';
import { templateOf } from '../../../../platform/domain/kubernetes/workloads.ts';
import { workloadKey, type Workload } from '../../../../platform/domain/workload.ts';
import { autoscalerOf } from '../../domain/planning/facts.ts';
import { detectJvm, detectMemoryTargets } from '../../domain/planning/runtime-detection.ts';
import { mapInventory, type UsageSource } from '../../domain/sizing/usage-source.ts';

/** Undefined where the objects could not be read. */
type List = <T extends KubeObject>(resource: Resource<T>, namespaces: readonly string[]) => Promise<T[] | undefined>;

/** Without `namespaces`, the objects of the whole cluster are read. */
export function withLiveSpecs(source: UsageSource, client: KubeClient, namespaces: readonly string[]): UsageSource {
  return mapInventory(source, async (inventory) => {
    const warnings = [...inventory.warnings];
    const list: List = async (resource, among) => {
      const trim = <T extends KubeObject>(object: T): T => ({
        ...object,
        metadata: { ...object.metadata, managedFields: undefined, annotations: undefined },
        status: undefined,
      });
      try {
        const scopes = among.length > 0 ? among : [undefined];
        return (await Promise.all(scopes.map((namespace) => client.list(resource, { namespace, trim })))).flat();
      } catch (error) {
        if (!(error instanceof KubeError)) throw error;
        warnings.push(`Could not read ${resource.plural}, so only the metrics tell of them: ${error.message}`);
        return undefined;
      }
    };

    const [specs, autoscalers] = await Promise.all([
      readPodSpecs(list, inventory.workloads, namespaces),
      list(HORIZONTAL_AUTOSCALERS, namespaces),
    ]);
    const byTarget = groupBy(autoscalers ?? [], ({ metadata: { namespace = '' }, spec }) =>
      workloadKey({ namespace, kind: spec.scaleTargetRef.kind, name: spec.scaleTargetRef.name }),
    );
    const workloads = inventory.workloads.map((workload) => {
      const spec = specs.get(workloadKey(workload));
      const known = spec ? withPodSpec(workload, spec) : workload;
      const own = byTarget.get(workloadKey(workload));
      // A workload that the cluster does not have is no proof that it has no HPA.
      return own || (spec && autoscalers) ? withAutoscalers(known, own ?? []) : known;
    });
    return { ...inventory, workloads, warnings };
  });
}

/** By workload. Where Allot cannot read an owner's template, its newest pod stands in. */
async function readPodSpecs(
  list: List,
  workloads: readonly Workload[],
  namespaces: readonly string[],
): Promise<Map<string, PodSpec>> {
  const specs = new Map<string, PodSpec>();
  for (const kind of unique(workloads.map(({ kind }) => kind)).filter(descriptorOf)) {
    for (const object of (await list(workloadResource(kind), namespaces)) ?? []) {
      const [{ namespace = '', name }, { spec }] = [object.metadata, templateOf(object)];
      if (spec.containers.length > 0) specs.set(workloadKey({ namespace, kind, name }), spec);
    }
  }
  const others = workloads.filter(({ kind }) => !descriptorOf(kind));
  const wanted = new Set(others.map(workloadKey));
  const pods = others.length > 0 ? await list(PODS, unique(others.map(({ namespace }) => namespace))) : [];
  const born = ({ metadata }: KubeObject): number => Date.parse(metadata.creationTimestamp ?? '');
  for (const pod of pods?.toSorted((a, b) => born(a) - born(b)) ?? []) {
    const { kind, name } = controllerOf(pod) ?? { kind: BARE_POD, name: pod.metadata.name };
    const key = workloadKey({ namespace: pod.metadata.namespace ?? '', kind, name });
    if (wanted.has(key)) specs.set(key, pod.spec);
  }
  return specs;
}

function withPodSpec(workload: Workload, spec: PodSpec): Workload {
  const declared = allContainers(spec);
  // Of an injected container, only the image is known.
  const templates = workload.containers.map((seen) => declared.find(({ name }) => name === seen.name) ?? seen);
  return {
    ...workload,
    containers: workload.containers.map((container) => {
      const init = spec.initContainers?.find(({ name }) => name === container.name);
      return init ? { ...container, sidecar: init.restartPolicy === 'Always' } : container;
    }),
    jvms: templates.flatMap((template) => detectJvm(template) ?? []),
    memoryTargets: templates.flatMap(detectMemoryTargets),
  };
}

/** An HPA that the metrics showed in full stays, as it shaped the usage even if it is gone now. */
function withAutoscalers(workload: Workload, live: readonly HorizontalPodAutoscaler[]): Workload {
  const seen = workload.autoscaler?.metrics.length ? workload.autoscaler : undefined;
  return { ...workload, autoscaler: autoscalerOf(live) ?? seen };
}
