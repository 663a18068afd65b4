import { crds, type ReconcilerId } from '../../../generated/crds.ts';
import type { WorkloadKind } from '../../../generated/models.ts';
import { descriptorOf, INTERMEDIATES, type Intermediate } from '../../domain/kubernetes/kinds.ts';
import type {
  ConfigMap,
  HorizontalPodAutoscaler,
  KubeObject,
  LimitRange,
  Node,
  Pod,
  PodDisruptionBudget,
  ResourceQuota,
  Secret,
  VerticalPodAutoscaler,
  WebhookConfiguration,
  WorkloadObject,
} from '../../domain/kubernetes/objects.ts';

/** Where the objects of one kind are served. */
export interface Resource<T extends KubeObject = KubeObject> {
  apiVersion: string;
  kind: string;
  plural: string;
  /** Never set: it only ties the type of the objects to the resource. */
  type?: T;
}

export function resource<T extends KubeObject>(apiVersion: string, kind: string, plural: string): Resource<T> {
  return { apiVersion, kind, plural };
}

export const PODS = resource<Pod>('v1', 'Pod', 'pods');
export const NODES = resource<Node>('v1', 'Node', 'nodes');
export const NAMESPACES = resource('v1', 'Namespace', 'namespaces');
export const EVENTS = resource('v1', 'Event', 'events');
export const CONFIG_MAPS = resource<ConfigMap>('v1', 'ConfigMap', 'configmaps');
export const SECRETS = resource<Secret>('v1', 'Secret', 'secrets');
export const LIMIT_RANGES = resource<LimitRange>('v1', 'LimitRange', 'limitranges');
export const QUOTAS = resource<ResourceQuota>('v1', 'ResourceQuota', 'resourcequotas');
export const DISRUPTION_BUDGETS = resource<PodDisruptionBudget>(
  'policy/v1',
  'PodDisruptionBudget',
  'poddisruptionbudgets',
);
export const HORIZONTAL_AUTOSCALERS = resource<HorizontalPodAutoscaler>(
  'autoscaling/v2',
  'HorizontalPodAutoscaler',
  'horizontalpodautoscalers',
);
export const VERTICAL_AUTOSCALERS = resource<VerticalPodAutoscaler>(
  'autoscaling.k8s.io/v1',
  'VerticalPodAutoscaler',
  'verticalpodautoscalers',
);
export const WEBHOOK_CONFIGURATIONS = resource<WebhookConfiguration>(
  'admissionregistration.k8s.io/v1',
  'MutatingWebhookConfiguration',
  'mutatingwebhookconfigurations',
);

export function workloadResource(kind: WorkloadKind): Resource<WorkloadObject> {
  const descriptor = descriptorOf(kind);
  if (!descriptor) throw new Error(`Objects of the kind ${kind} are not read.`);
  return resource(descriptor.apiVersion, kind, descriptor.plural);
}

export function intermediate(kind: Intermediate): Resource {
  return resource(INTERMEDIATES[kind].apiVersion, kind, INTERMEDIATES[kind].plural);
}

export function custom<T extends KubeObject>(id: ReconcilerId): Resource<T> {
  const { apiVersion, kind, plural } = crds[id];
  return resource(apiVersion, kind, plural);
}
