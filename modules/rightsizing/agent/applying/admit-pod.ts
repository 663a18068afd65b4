import { injectionFor, injectionPatch } from '../../domain/applying/injection.ts';
import { stateOf } from '../../domain/applying/state.ts';
import type { JsonPatchOperation } from '../../../../platform/domain/kubernetes/json.ts';
import { LABELS } from '../../../../platform/domain/kubernetes/names.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import type { ClusterView } from './cluster-view.ts';

/** The webhook's answer for a new pod. It comes from the caches alone, so it is quick and needs no hub. */
export function admitPod(view: ClusterView, pod: Pod, namespace: string): JsonPatchOperation[] {
  const optsOut = [pod, view.namespaces.get({ name: namespace })].some(
    (object) => object?.metadata.labels?.[LABELS.skipWebhook] === 'true',
  );
  const workload = optsOut ? undefined : view.workloadOf(pod, namespace);
  const record = workload && view.recordOf(workload);
  if (!record) return [];
  const admission = {
    limitRanges: view.limitRanges.inNamespace(namespace),
    quotas: view.quotas.inNamespace(namespace),
  };
  return injectionPatch(pod, injectionFor(pod, stateOf(record.status), admission));
}
