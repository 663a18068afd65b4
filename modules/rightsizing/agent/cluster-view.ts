import type { Logger } from 'pino';
import type { WorkloadKind, WorkloadRef } from '../../../generated/models.ts';
import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { Informer, type InformerOptions } from '../../../platform/adapters/kubernetes/informer.ts';
import * as kinds from '../../../platform/adapters/kubernetes/resources.ts';
import { compareText } from '../../../platform/domain/collections.ts';
import { withoutManagedFields } from '../../../platform/domain/kubernetes/field-owners.ts';
import {
  descriptorOf,
  DESCRIPTORS,
  INTERMEDIATES,
  isIntermediate,
  type Intermediate,
} from '../../../platform/domain/kubernetes/kinds.ts';
import type * as objects from '../../../platform/domain/kubernetes/objects.ts';
import { asWorkload, intermediatesOf, refersTo, topOwnerOf } from '../../../platform/domain/kubernetes/owners.ts';
import { controllerOf } from '../../../platform/domain/kubernetes/pods.ts';
import { workloadKey } from '../../../platform/domain/workload.ts';
import { POLICIES, RECORDS } from '../adapters/custom-resources.ts';
import { isMarkedAsBoosted, withoutBoost } from '../domain/applying/boost/boosted-pods.ts';
import { workloadOfRecord, type PolicyObject, type RecordObject } from '../domain/applying/objects.ts';
import { ownerFromPods } from '../domain/applying/other-owners.ts';
import type { Target } from '../domain/applying/situation.ts';
import { stateOf } from '../domain/applying/state.ts';
import { allStatesOf } from '../domain/applying/state.ts';
import { eventIdsOf } from '../shared/event-ids.ts';
import { trimNode, trimPod, trimToMetadata, trimToOwner, trimWorkload } from '../shared/trim.ts';
import { BY_LENDER, cachedObject } from './workload-objects.ts';

const BY_OWNER = {
  owner: (object: objects.KubeObject) => [controllerOf(object)?.uid ?? []].flat(),
  /** Where the owner has no descriptor, and so no object to take the UID from. */
  otherOwner: (object: objects.KubeObject) => otherOwnerOf(object).map(workloadKey),
};

function otherOwnerOf(object: objects.KubeObject): WorkloadRef[] {
  const workload = asWorkload(controllerOf(object), object.metadata.namespace ?? '');
  return workload && !descriptorOf(workload.kind) ? [workload] : [];
}

const BY_MARK = { mark: (pod: objects.Pod) => (isMarkedAsBoosted(pod) ? ['boosted'] : []) };

export type KeptAnnotations = Record<'pods' | 'nodes', readonly string[]>;

/** What rightsizing needs to know of the cluster, kept current by watches. */
export class ClusterView {
  readonly workloads: ReadonlyMap<WorkloadKind, Informer<objects.WorkloadObject>>;
  readonly pods: Informer<objects.Pod>;
  /** What stands between a workload and its pods. */
  readonly podOwners: Record<Intermediate, Informer<objects.KubeObject>>;
  readonly nodes: Informer<objects.Node>;
  readonly namespaces: Informer<objects.KubeObject>;
  readonly limitRanges: Informer<objects.LimitRange>;
  readonly quotas: Informer<objects.ResourceQuota>;
  readonly disruptionBudgets: Informer<objects.PodDisruptionBudget>;
  readonly autoscalers: Informer<objects.HorizontalPodAutoscaler>;
  readonly verticalAutoscalers: Informer<objects.VerticalPodAutoscaler>;
  readonly policies: Informer<PolicyObject>;
  readonly records: Informer<RecordObject>;
  readonly #all: Pick<Informer<objects.KubeObject>, 'start' | 'healthy'>[] = [];

  constructor(client: KubeClient, log: Logger, kept: KeptAnnotations) {
    const watch = <T extends objects.KubeObject>(
      resource: kinds.Resource<T>,
      options: Omit<InformerOptions<T>, 'log'> = {},
    ): Informer<T> => {
      const informer = new Informer(client, resource, { trim: withoutManagedFields, ...options, log });
      this.#all.push(informer);
      return informer;
    };
    const owners = { metadataOnly: true, trim: trimToOwner, indexes: BY_OWNER };
    this.workloads = new Map(
      DESCRIPTORS.map(({ kind, isCustom: optional }) => [
        kind,
        watch(kinds.workloadResource(kind), { trim: trimWorkload, indexes: BY_LENDER, optional }),
      ]),
    );
    this.pods = watch(kinds.PODS, { trim: (pod) => trimPod(pod, kept.pods), indexes: { ...BY_OWNER, ...BY_MARK } });
    this.podOwners = Object.fromEntries(
      Object.keys(INTERMEDIATES)
        .filter(isIntermediate)
        .map((kind) => [kind, watch(kinds.intermediate(kind), owners)]),
    ) as typeof this.podOwners;
    this.nodes = watch(kinds.NODES, { trim: (node) => trimNode(node, kept.nodes) });
    this.namespaces = watch(kinds.NAMESPACES, { trim: trimToMetadata });
    this.limitRanges = watch(kinds.LIMIT_RANGES);
    this.quotas = watch(kinds.QUOTAS);
    this.disruptionBudgets = watch(kinds.DISRUPTION_BUDGETS);
    this.autoscalers = watch(kinds.HORIZONTAL_AUTOSCALERS, { trim: undefined });
    this.verticalAutoscalers = watch(kinds.VERTICAL_AUTOSCALERS, { optional: true });
    this.policies = watch(POLICIES);
    this.records = watch(RECORDS, {
      indexes: {
        workload: (record) => [workloadKey(workloadOfRecord(record))],
        has: ({ status }) => [
          ...(status?.outbox ? ['outbox'] : []),
          ...(allStatesOf(stateOf(status)).some(({ progress }) => progress) ? ['progress'] : []),
        ],
      },
    });
  }

  async start(signal: AbortSignal): Promise<void> {
    await Promise.all(this.#all.map((informer) => informer.start(signal)));
  }

  get healthy(): boolean {
    return this.#all.every(({ healthy }) => healthy);
  }

  allWorkloads(): WorkloadRef[] {
    const described = [...this.workloads].flatMap(([kind, informer]) =>
      informer.list().map(({ metadata: { namespace = '', name } }) => ({ namespace, kind, name })),
    );
    const others = [this.pods, ...Object.values(this.podOwners)].flatMap((one) => one.list().flatMap(otherOwnerOf));
    return [...described, ...new Map(others.map((workload) => [workloadKey(workload), workload])).values()];
  }

  objectOf(workload: WorkloadRef): objects.WorkloadObject | undefined {
    if (descriptorOf(workload.kind)) return cachedObject(this.workloads, workload);
    const owner = this.#otherOwner(workload);
    const state = stateOf(this.recordOf(workload)?.status);
    return owner && ownerFromPods(owner, this.#podsOf(workload, owner.uid), state);
  }

  /** Undefined also where two API groups have an owner of this kind and name, since the advice mixes their pods. */
  #otherOwner(workload: WorkloadRef): objects.OwnerReference | undefined {
    const [owner, ...rest] = [this.pods, ...intermediatesOf(workload.kind).map((kind) => this.podOwners[kind])]
      .flatMap((informer): objects.KubeObject[] => informer.byIndex('otherOwner', workloadKey(workload)))
      .flatMap((child) => controllerOf(child) ?? []);
    return rest.every(({ uid }) => uid === owner?.uid) ? owner : undefined;
  }

  #podsOf({ kind }: WorkloadRef, uid: string): objects.Pod[] {
    const between = intermediatesOf(kind).flatMap((one) => this.podOwners[one].byIndex('owner', uid));
    return [uid, ...between.map(({ metadata }) => metadata.uid ?? '')]
      .flatMap((owner) => this.pods.byIndex('owner', owner))
      .map(withoutBoost)
      .sort((a, b) => compareText(a.metadata.name, b.metadata.name));
  }

  recordsOf(workload: WorkloadRef): RecordObject[] {
    return this.records.byIndex('workload', workloadKey(workload));
  }

  /** A record that belongs to an earlier workload of the same name is on its way out. */
  recordOf(workload: WorkloadRef, ownerUid?: string): RecordObject | undefined {
    const uid =
      ownerUid ?? this.workloads.get(workload.kind)?.get(workload)?.metadata.uid ?? this.#otherOwner(workload)?.uid;
    return this.recordsOf(workload).find(
      (record) => !record.metadata.deletionTimestamp && (controllerOf(record)?.uid ?? uid) === uid,
    );
  }

  boostedPods(): objects.Pod[] {
    return this.pods.byIndex('mark', 'boosted');
  }

  recordsWith(field: 'progress' | 'outbox'): RecordObject[] {
    return this.records.byIndex('has', field);
  }

  workloadOf(pod: objects.KubeObject, namespace = pod.metadata.namespace ?? ''): WorkloadRef | undefined {
    return asWorkload(this.#topOwnerOf(pod, namespace), namespace);
  }

  /** It is found also for an operator's only pod, while the cache has no other. */
  recordBehind(pod: objects.Pod, namespace: string): RecordObject | undefined {
    const owner = this.#topOwnerOf(pod, namespace);
    const workload = asWorkload(owner, namespace);
    return workload && this.recordOf(workload, owner?.uid);
  }

  #topOwnerOf(pod: objects.KubeObject, namespace: string): ReturnType<typeof topOwnerOf> {
    return topOwnerOf(pod, (kind, name) => this.podOwners[kind].get({ namespace, name }));
  }

  targetOf(workload: WorkloadRef, object: objects.WorkloadObject, now: number): Target {
    return {
      now,
      workload,
      object,
      pods: this.#podsOf(workload, object.metadata.uid ?? ''),
      nodeOf: ({ spec: { nodeName: name } }) => (name ? this.nodes.get({ name }) : undefined),
      limitRanges: this.limitRanges.inNamespace(workload.namespace),
      autoscalers: this.autoscalers
        .inNamespace(workload.namespace)
        .filter(({ spec }) => refersTo(spec.scaleTargetRef, workload)),
      eventId: eventIdsOf(this.recordOf(workload) ?? object),
    };
  }
}
