// Reads one workload straight from the API server. It needs rights in that namespace only.
import type { WorkloadRef } from '../../../../generated/models.ts';
import { hasStatus, type KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import * as kinds from '../../../../platform/adapters/kubernetes/resources.ts';
import { compareText, unique } from '../../../../platform/domain/collections.ts';
import { lenderOf, withBorrowedTemplate } from '../../../../platform/domain/kubernetes/borrowed-templates.ts';
import { descriptorOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { KubeObject, Node, Pod, WorkloadObject } from '../../../../platform/domain/kubernetes/objects.ts';
import { intermediatesOf, refersTo } from '../../../../platform/domain/kubernetes/owners.ts';
import { controllerOf } from '../../../../platform/domain/kubernetes/pods.ts';
import { withoutBoost } from '../../domain/applying/boost/boosted-pods.ts';
import { workloadOfRecord, type RecordObject } from '../../domain/applying/objects.ts';
import { ownerFromPods } from '../../domain/applying/other-owners.ts';
import type { Target } from '../../domain/applying/situation.ts';
import { stateOf } from '../../domain/applying/state.ts';
import { eventIdsOf } from '../../shared/event-ids.ts';
import { trimPod } from '../../shared/trim.ts';

/** Undefined when the workload is gone. */
export async function readTarget(client: KubeClient, record: RecordObject, now: number): Promise<Target | undefined> {
  const workload = workloadOfRecord(record);
  const { namespace, kind } = workload;
  const described = descriptorOf(kind) && (await readObject(client, workload));
  const owner = controllerOf(record);
  const uid = described?.metadata.uid ?? owner?.uid;
  if (!uid || (owner?.uid ?? uid) !== uid) return undefined;

  const [owners, allPods, limitRanges, autoscalers] = await Promise.all([
    Promise.all(
      intermediatesOf(kind).map((one) => client.list(kinds.intermediate(one), { namespace, metadataOnly: true })),
    ),
    client.list(kinds.PODS, { namespace, trim: (pod) => withoutBoost(trimPod(pod)) }),
    client.list(kinds.LIMIT_RANGES, { namespace }),
    client.list(kinds.HORIZONTAL_AUTOSCALERS, { namespace }),
  ]);
  const ownedBy = <T extends KubeObject>(uids: (string | undefined)[], children: T[]): T[] =>
    children.filter((child) => uids.includes(controllerOf(child)?.uid ?? ''));
  const between = ownedBy([uid], owners.flat()).map(({ metadata }) => metadata.uid);
  const pods = ownedBy([uid, ...between], allPods).sort((a, b) => compareText(a.metadata.name, b.metadata.name));
  const object = descriptorOf(kind) ? described : owner && ownerFromPods(owner, pods, stateOf(record.status));
  if (!object) return undefined;
  const nodes = await nodesOf(client, pods, record.status?.nodeGroups !== undefined);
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

async function readObject(client: KubeClient, workload: WorkloadRef): Promise<WorkloadObject | undefined> {
  const object = await client.get(kinds.workloadResource(workload.kind), workload);
  if (!object?.spec.workloadRef) return object;
  const lender = lenderOf(object);
  const lent = lender && (await client.get(kinds.workloadResource(lender.kind), lender));
  return lent && withBorrowedTemplate(object, { workload: lender, object: lent }, 1);
}

/** Without the right to read nodes, a pod that cannot shed its limit is replaced instead. Node groups need it. */
async function nodesOf(client: KubeClient, pods: readonly Pod[], areNeeded: boolean): Promise<Node[]> {
  try {
    const names = unique(pods.flatMap(({ spec }) => spec.nodeName ?? []));
    return (await Promise.all(names.map((name) => client.get(kinds.NODES, { name })))).filter(
      (node) => node !== undefined,
    );
  } catch (error) {
    if (hasStatus(error, 403) && !areNeeded) return [];
    throw error;
  }
}
