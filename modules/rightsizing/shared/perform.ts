// Carries out actions. Each write names the version or the identity that the decision saw.
import pLimit from 'p-limit';
import type { WorkloadKind } from '../../../generated/models.ts';
import { hasStatus, KubeError, type KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import type { Informer } from '../../../platform/adapters/kubernetes/informer.ts';
import { ifUnchanged } from '../../../platform/adapters/kubernetes/json-patch.ts';
import { HORIZONTAL_AUTOSCALERS, PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { ANNOTATIONS } from '../../../platform/domain/kubernetes/names.ts';
import type { HorizontalPodAutoscaler, Pod, WorkloadObject } from '../../../platform/domain/kubernetes/objects.ts';
import { withoutSlots } from '../../../platform/domain/kubernetes/sizes.ts';
import type { Action, Failure, ResizePods, SetTarget } from '../domain/applying/actions.ts';
import { utilizationTarget } from '../domain/applying/autoscalers.ts';
import { isMarkedAsBoosted, regularSizes } from '../domain/applying/boost/boosted-pods.ts';
import { POD_MARKS } from '../domain/applying/keep-pods.ts';
import { recordFailure, recordSuccess } from '../domain/applying/outcome.ts';
import type { Pass } from '../domain/applying/pass.ts';
import { containersPatch } from '../domain/applying/patches.ts';
import type { Target } from '../domain/applying/situation.ts';
import { withoutOurFields, writeTemplate } from './write-template.ts';

const PODS_AT_ONCE = 8;

export interface Writer {
  client: KubeClient;
  /** Takes in the answers, so that the next pass does not ask for the same again. */
  view?: {
    workloads: ReadonlyMap<WorkloadKind, Informer<WorkloadObject>>;
    pods: Informer<Pod>;
    autoscalers: Informer<HorizontalPodAutoscaler>;
  };
}

/** Stops at the first refusal and records it in the pass. A conflict or a missing answer is thrown: decide again. */
export async function perform(writer: Writer, pass: Pass<Target>): Promise<Failure | undefined> {
  for (const action of pass.actions) {
    try {
      await performOne(writer, pass.situation, action);
    } catch (error) {
      if (!(error instanceof KubeError) || [0, 404, 409].includes(error.status)) throw error;
      const failure = { action, status: error.status, causes: error.causes, message: error.message };
      recordFailure(pass, failure);
      return failure;
    }
  }
  recordSuccess(pass);
  return undefined;
}

async function performOne(writer: Writer, target: Target, action: Action): Promise<void> {
  const { client, view } = writer;
  switch (action.kind) {
    case 'resize':
      return forEach(action.pods, (resize) => resizePod(writer, resize, action.annotations));
    case 'unmark':
      return forEach(action.pods, async (pod) => {
        await annotate(writer, pod, Object.fromEntries(POD_MARKS.map((key) => [key, null])));
      });
    case 'writeTemplate': {
      const holder = target.object.lender ?? target;
      const written = await writeTemplate(client, holder, action);
      return view?.workloads.get(holder.workload.kind)?.assume(written);
    }
    case 'setTarget':
      return setTarget(writer, action);
    case 'disownTarget': {
      const { metadata } = action.autoscaler;
      const body = {
        metadata: { resourceVersion: metadata.resourceVersion, managedFields: withoutOurFields(metadata) },
      };
      const written = await client.patch(HORIZONTAL_AUTOSCALERS, metadata, { type: 'merge', body });
      return view?.autoscalers.assume(written);
    }
    case 'evict':
      return client.evict(action.pod);
    case 'delete': {
      // A pod that has become ready since the decision has another version, and stays.
      const { uid, resourceVersion } = action.pod.metadata;
      return client.delete(PODS, action.pod.metadata, { uid, resourceVersion });
    }
  }
}

/** Lets every write end before it reports the first failure, so that none lands after the pass. */
async function forEach<T>(items: readonly T[], write: (item: T) => Promise<void>): Promise<void> {
  const limit = pLimit(PODS_AT_ONCE);
  const results = await Promise.allSettled(items.map((item) => limit(write, item)));
  const failure = results.find((result) => result.status === 'rejected' && !hasStatus(result.reason, 404));
  if (failure?.status === 'rejected') throw failure.reason;
}

async function resizePod(
  writer: Writer,
  { pod, sizes }: ResizePods['pods'][number],
  annotations: ResizePods['annotations'],
): Promise<void> {
  const marked = annotations ? await annotate(writer, pod, annotations) : pod;
  const { resourceVersion } = marked.metadata;
  // Any resize ends a boost, or a new value that equals the boosted one would be taken for it.
  const all = [...withoutSlots(regularSizes(pod), sizes), ...sizes];
  const body = { metadata: { resourceVersion }, spec: containersPatch(pod.spec, all, 'resize') };
  const resized = await writer.client.patch(PODS, pod.metadata, { type: 'strategic', subresource: 'resize', body });
  writer.view?.pods.assume(resized);
  if (isMarkedAsBoosted(resized)) await annotate(writer, resized, { [ANNOTATIONS.startupBoost]: null });
}

export function endBoosts(writer: Writer, pods: readonly Pod[]): Promise<void> {
  return forEach(pods, (pod) => resizePod(writer, { pod, sizes: [] }, undefined));
}

async function annotate({ client, view }: Writer, pod: Pod, annotations: Record<string, string | null>): Promise<Pod> {
  const { resourceVersion } = pod.metadata;
  const annotated = await client.patch(PODS, pod.metadata, {
    type: 'merge',
    body: { metadata: { resourceVersion, annotations } },
  });
  view?.pods.assume(annotated);
  return annotated;
}

async function setTarget({ client, view }: Writer, { autoscaler, resource, target }: SetTarget): Promise<void> {
  const path = utilizationTarget(autoscaler, resource)?.path;
  const body = [ifUnchanged(autoscaler.metadata), { op: 'replace', path, value: target }];
  const written = await client.patch(HORIZONTAL_AUTOSCALERS, autoscaler.metadata, { type: 'json', body });
  view?.autoscalers.assume(written);
}
