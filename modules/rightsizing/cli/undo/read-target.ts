// Reads one workload straight from the API server. It needs rights in that namespace only.
import { hasStatus, type KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import * as kinds from '../../../../platform/adapters/kubernetes/resources.ts';
import { compareText, unique } from '../../../../platform/domain/collections.ts';
import { descriptorOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { KubeObject, Node, Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { refersTo } from '../../../../platform/domain/kubernetes/owners.ts';
import { controllerOf } from '../../../../platform/domain/kubernetes/pods.ts';
import { withoutBoost } from '../../domain/applying/boost/boosted-pods.ts';
import { workloadOfRecord, type RecordObject } from '../../domain/applying/objects.ts';
import type { Target } from '../../domain/applying/situation.ts';
import { eventIdsOf } from '../../shared/event-ids.ts';
import { trimPod } from '../../shared/trim.ts';

/** Undefined when the workload is gone. */
export async function readTarget(client: KubeClient, record: RecordObject, now: number): Promise<Target | undefined> {
  const workload = workloadOfRecord(record);
  const { namespace, kind } = workload;
  const object = await client.get(kinds.workloadResource(kind), workload);
  if (!object || (controllerOf(record)?.uid ?? object.metadata.uid) !== object.metadata.uid) return undefined;

  const between = descriptorOf(kind)?.through;
  const [owners, allPods, limitRanges, autoscalers] = await Promise.all([
    between ? client.list(kinds.intermediate(between), { namespace, metadataOnly: true }) : [],
    client.list(kinds.PODS, { namespace, trim: (pod) => withoutBoost(trimPod(pod)) }),
    client.list(kinds.LIMIT_RANGES, { namespace }),
    client.list(kinds.HORIZONTAL_AUTOSCALERS, { namespace }),
  ]);
  const ownedBy = <T extends KubeObject>(parents: KubeObject[], children: T[]): T[] =>
    children.filter((child) => parents.some(({ metadata }) => metadata.uid === controllerOf(child)?.uid));
  const pods = ownedBy([object, ...ownedBy([object], owners)], allPods).sort((a, b) =>
    compareText(a.metadata.name, b.metadata.name),
  );
  const nodes = await nodesOf(client, pods);
  return {
    now,
    workload,
    object,
    pods,
    nodeOf: ({ spec }) => nodes.find(({ metadata }) => metadata.name === spec.nodeName),
    limitRanges,
    autoscalers: autoscalers.filter(({ spec }) => refersTo(spec.scaleTargetRef, workload)),
    eventId: eventIdsOf(record),
  };
}

/** Without the right to read nodes, a pod that cannot shed its limit is replaced instead. */
async function nodesOf(client: KubeClient, pods: readonly Pod[]): Promise<Node[]> {
  try {
    const names = unique(pods.flatMap(({ spec }) => spec.nodeName ?? []));
    return (await Promise.all(names.map((name) => client.get(kinds.NODES, { name })))).filter(
      (node) => node !== undefined,
    );
  } catch (error) {
    if (hasStatus(error, 403)) return [];
    throw error;
  }
}
