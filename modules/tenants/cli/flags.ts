import type { DeadlineFlags, HubFlags, ReadFlags } from '../../../platform/cli/options.ts';

export interface TenantFlags extends ReadFlags {
  cluster?: string;
}

export interface WaitFlags extends TenantFlags {
  wait?: boolean;
  timeout: number;
}

export interface ChangeFlags extends WaitFlags {
  reason?: string;
}

export interface QuotaFlags {
  cpu?: string;
  memory?: string;
  storage?: string;
}

export interface CreateFlags extends ChangeFlags, QuotaFlags, DeadlineFlags {
  team?: string;
  displayName?: string;
  kubernetesVersion?: string;
  protect?: boolean;
  owner?: string;
  targetNamespace?: string;
  chartVersion?: string;
  values?: string;
}

export interface ExtendFlags extends ChangeFlags {
  by?: number;
  until?: number;
  forever?: boolean;
}

export interface KubeconfigFlags extends HubFlags {
  cluster?: string;
  merge?: boolean;
  kubeconfig?: string;
  context?: string;
}

export type ListFlags = TenantFlags & { team?: string };
export type DeleteFlags = ChangeFlags & { yes?: boolean };
export type BudgetFlags = ReadFlags & QuotaFlags & { reason?: string };
