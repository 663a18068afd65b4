// What people are told of a tenant, from what the hub wants and what the cluster last said.
import type {
  ObservedTenant,
  TenantManager,
  TenantOutcome,
  TenantSpec,
  TenantStatus,
  TenantSync,
} from '../../../generated/models.ts';
import { formatTime, MINUTE } from '../../../platform/domain/time.ts';

/** An agent reports at least every minute. */
const SILENT_AFTER = 3 * MINUTE;

export type Observation = Omit<ObservedTenant, 'kubeconfig'>;

export interface StoredTenant {
  cluster: string;
  name: string;
  uid: string;
  managedBy: TenantManager;
  spec: TenantSpec;
  version: number;
  createdAt: number;
  deletedAt?: number;
  /** Absent while it is not in the cluster. */
  observed?: Observation;
  outcome?: TenantOutcome;
  /** Of the kubeconfig that the hub holds. */
  kubeconfigDigest?: string;
  /** When the cluster's agent last reported. */
  reportedAt?: number;
}

export function syncOf(tenant: StoredTenant, now: number): TenantSync {
  const { cluster, managedBy, outcome, version, reportedAt } = tenant;
  const current = outcome?.version === version ? outcome : undefined;
  const state = managedBy === 'hub' ? (current?.state ?? 'Pending') : 'Synced';
  if (reportedAt === undefined) {
    return { state, message: `No agent in ${cluster} has reported tenants. One must run the tenant controller.` };
  }
  const messages = [
    managedBy === 'nobody' && 'A hub made this tenant, and this one does not list it. An admin can adopt it.',
    current?.message,
    now - reportedAt > SILENT_AFTER && `The agent in ${cluster} has stopped reporting tenants.`,
  ];
  return { state, message: messages.filter(Boolean).join(' ') || undefined, reportedAt: formatTime(reportedAt) };
}

export function statusOf({ observed, deletedAt, kubeconfigDigest }: StoredTenant, sync: TenantSync): TenantStatus {
  if (!observed) {
    return {
      phase: sync.state === 'Refused' ? 'Failed' : 'Pending',
      message: sync.message ?? 'Waiting for the agent.',
    };
  }
  const { phase = 'Pending', ...status } = observed.status;
  if (deletedAt !== undefined && phase !== 'Deleting') {
    return { ...status, phase: 'Deleting', message: sync.message ?? 'Waiting for the agent.' };
  }
  // Whoever has waited for Ready goes on to download it.
  if (phase === 'Ready' && observed.kubeconfigDigest && !kubeconfigDigest) {
    return { ...status, phase: 'Provisioning', message: 'The agent is sending the kubeconfig to the hub.' };
  }
  return { ...status, phase };
}
