// Where a tenant stands after a pass, and the status that says so.
import type { TenantStatus } from '../../../generated/models.ts';
import { withConditions } from '../../../platform/domain/kubernetes/conditions.ts';
import { KUBECONFIG_KEY, kubeconfigSecretOf } from './names.ts';
import type { TenantObject } from './objects.ts';

const LONGEST_MESSAGE = 1500;

export interface TenantState extends Pick<TenantStatus, 'apiServerUrl' | 'appsDomain'> {
  phase: NonNullable<TenantStatus['phase']>;
  /** Of the Ready condition. */
  reason: string;
  message: string;
}

export function failed(reason: string, message: string): TenantState {
  return { phase: 'Failed', reason, message };
}

export function provisioning(message: string, reason = 'Provisioning'): TenantState {
  return { phase: 'Provisioning', reason, message };
}

export function deleting(message: string, reason = 'Deleting'): TenantState {
  return { phase: 'Deleting', reason, message };
}

/** `namespace` is given only if it is the tenant's. */
export function statusOf(
  { metadata, status = {} }: TenantObject,
  state: TenantState,
  namespace: string | undefined,
  now: number,
): TenantStatus {
  const { phase, reason } = state;
  const message =
    state.message.length > LONGEST_MESSAGE ? `${state.message.slice(0, LONGEST_MESSAGE)}…` : state.message;
  const { generation: observedGeneration } = metadata;
  const isReady = phase === 'Ready';
  const { apiServerUrl, appsDomain } = isReady ? state : status;
  const ready = { type: 'Ready', status: isReady ? 'True' : 'False', reason, message, observedGeneration } as const;
  return {
    phase,
    message,
    namespace,
    kubeconfigSecretRef: isReady ? { name: kubeconfigSecretOf(metadata.name), key: KUBECONFIG_KEY } : undefined,
    apiServerUrl,
    appsDomain,
    observedGeneration,
    conditions: withConditions(status.conditions, [ready], now),
  };
}
