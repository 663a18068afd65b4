// A tenant, and what is made for it, with only the fields that Allot reads.
import type { TenantSpec, TenantStatus } from '../../../generated/models.ts';
import type { Condition, KubeObject, ResourceList } from '../../../platform/domain/kubernetes/objects.ts';

export interface TenantObject extends KubeObject {
  spec: TenantSpec;
  status?: TenantStatus;
}

/** A quota, a LimitRange, a NetworkPolicy, a ReferenceGrant, a TLSRoute or a Certificate. */
export interface OwnedObject extends KubeObject {
  spec: Record<string, unknown>;
  status?: { hard?: ResourceList; conditions?: Condition[]; parents?: { conditions?: Condition[] }[] };
}

export interface Listener {
  name: string;
  hostname?: string;
  port: number;
  protocol: string;
  tls?: { mode?: string; certificateRefs?: { group?: string; kind?: string; name: string }[] };
  allowedRoutes?: { namespaces?: { from?: string; selector?: { matchLabels?: Record<string, string> } } };
}

export interface Gateway extends KubeObject {
  spec: { listeners: Listener[] };
}

/** The StatefulSet or Deployment that runs a virtual cluster. */
export interface ControlPlane extends KubeObject {
  spec: { replicas?: number };
  status?: {
    observedGeneration?: number;
    replicas?: number;
    readyReplicas?: number;
    updatedReplicas?: number;
    currentRevision?: string;
    updateRevision?: string;
    conditions?: Condition[];
  };
}

export interface KubeEvent extends KubeObject {
  message?: string;
  lastTimestamp?: string;
}
