import { hasStatus, KubeError, type KubeClient, type Patch } from '../../../platform/adapters/kubernetes/client.ts';
import { workloadResource } from '../../../platform/adapters/kubernetes/resources.ts';
import { descriptorOf } from '../../../platform/domain/kubernetes/kinds.ts';
import { ANNOTATIONS, FIELD_MANAGER } from '../../../platform/domain/kubernetes/names.ts';
import type { ManagedFields, ObjectMeta, WorkloadObject } from '../../../platform/domain/kubernetes/objects.ts';
import { sizeAt, type SizedSlot } from '../../../platform/domain/kubernetes/sizes.ts';
import { specAround, templateOf } from '../../../platform/domain/kubernetes/workloads.ts';
import type { WriteTemplate } from '../domain/applying/actions.ts';
import { containersPatch, mergeContainers } from '../domain/applying/patches.ts';
import type { Target } from '../domain/applying/situation.ts';
import { ownsMoreThan } from '../domain/applying/template.ts';

const MARKS = [ANNOTATIONS.managed, ANNOTATIONS.recommendationId, ANNOTATIONS.previousResources];
const TRIES = 5;

type Write = (live: WorkloadObject) => Patch | undefined;

/** Up to three writes, of which only one changes the template, so there is one rollout. */
export async function writeTemplate(
  client: KubeClient,
  target: Pick<Target, 'workload' | 'object'>,
  action: WriteTemplate,
): Promise<WorkloadObject> {
  const { workload } = target;
  const { own, restore, annotations } = action;
  const { apiVersion, kind } = workloadResource(workload.kind);
  const specWith = (live: WorkloadObject, sizes: SizedSlot[], unset: 'omit' | 'remove'): object =>
    specAround(workload.kind, { spec: containersPatch(templateOf(live).spec, sizes, unset) });

  // A server-side apply cannot remove a field that another manager owns too.
  const patchDirectly: Write = (live) => {
    const losesLimit = own.some((slot) => !slot.size.limit && sizeAt(templateOf(live).spec, slot)?.limit);
    if (restore.length === 0 && !losesLimit) return undefined;
    return {
      type: 'strategic',
      body: { metadata: guardOf(live), spec: specWith(live, [...restore, ...own], 'remove') },
    };
  };
  // Leaving a field out of an apply would delete it. Dropping the record of who owns it keeps its value.
  const disown: Write = (live) => {
    if (own.length > 0 && !ownsMoreThan({ object: live }, own)) return undefined;
    const unmarked = Object.fromEntries(MARKS.map((key) => [key, null]));
    const metadata = { ...guardOf(live), annotations: unmarked, managedFields: withoutOurFields(live.metadata) };
    return { type: 'merge', body: { metadata } };
  };
  const apply: Write = (live) => {
    if (own.length === 0) return undefined;
    const metadata = { ...guardOf(live), namespace: workload.namespace, name: workload.name, annotations };
    return { type: 'apply', force: true, body: { apiVersion, kind, metadata, spec: specWith(live, own, 'omit') } };
  };

  // A custom resource takes no strategic merge, and an apply may replace its list of containers.
  const replaceContainers: Write = (live) => {
    const { spec } = templateOf(live);
    const wanted = mergeContainers(spec, containersPatch(spec, [...restore, ...own], 'remove'));
    return { type: 'merge', body: { metadata: guardOf(live), spec: specAround(workload.kind, { spec: wanted }) } };
  };
  const mark: Write = (live) =>
    own.length > 0 ? { type: 'merge', body: { metadata: { ...guardOf(live), annotations } } } : undefined;

  const isCustom = descriptorOf(kind)?.isCustom;
  let { object } = target;
  for (const write of isCustom ? [replaceContainers, disown, mark] : [patchDirectly, disown, apply])
    object = await writeUnlessEdited(client, { workload, object }, write);
  return object;
}

/** A workload's status changes all the time, which is no reason to decide again. An edit of its spec is. */
async function writeUnlessEdited(
  client: KubeClient,
  { workload, object }: Pick<Target, 'workload' | 'object'>,
  write: Write,
): Promise<WorkloadObject> {
  const resource = workloadResource(workload.kind);
  for (let tries = 1; ; tries++) {
    const live = await client.get(resource, workload);
    if (!live || live.metadata.uid !== object.metadata.uid || live.metadata.generation !== object.metadata.generation) {
      throw new KubeError(409, 'Conflict', `${workload.kind} ${workload.name} has just been changed`);
    }
    const patch = write(live);
    try {
      return patch ? await client.patch(resource, workload, patch) : live;
    } catch (error) {
      if (!hasStatus(error, 409) || tries === TRIES) throw error;
    }
  }
}

function guardOf({ metadata }: WorkloadObject): Pick<ObjectMeta, 'resourceVersion'> {
  return { resourceVersion: metadata.resourceVersion };
}

/** To the API server an empty list means "as before", and a list of one empty entry "none". */
export function withoutOurFields({ managedFields = [] }: ObjectMeta): ManagedFields[] {
  const others = managedFields.filter(({ manager }) => manager !== FIELD_MANAGER);
  return others.length > 0 ? others : [{}];
}
