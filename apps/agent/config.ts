import type { HubOptions } from '../../platform/adapters/hub/client.ts';
import type { ConnectOptions } from '../../platform/adapters/kubernetes/connect.ts';
import type { ConnectionOptions } from '../../platform/adapters/prometheus/connection.ts';
import type { AgentRules } from '../../modules/rightsizing/domain/applying/situation.ts';
import type { ClusterSelector } from '../../platform/domain/matchers.ts';
import type { RightsizingPolicySpec } from '../../generated/models.ts';
import type { TenantsConfig } from '../../modules/tenants/agent/config.ts';

export const PART_NAMES = ['rightsizing', 'leases', 'tenants'] as const;
export type PartName = (typeof PART_NAMES)[number];
export const WITHOUT_HUB: readonly PartName[] = ['tenants'];

export interface Address {
  host: string;
  port: number;
}

/** Durations are seconds. */
export interface AgentConfig {
  version: string;
  /** The parts that were asked for by name. Without it, every part runs that can. */
  controllers?: PartName[];
  /** With `cluster`, or neither. */
  hub?: HubOptions;
  cluster?: string;
  kubernetes: ConnectOptions;
  /** Of the agent's own objects. */
  namespace?: string;
  /** Between pulls from the hub. */
  interval: number;
  /** Without a good pull, until the hub counts as unreachable. */
  hubGrace: number;
  leaseDuration: number;
  rules: AgentRules;
  maxConcurrentChanges: number;
  clusterDefaults?: RightsizingPolicySpec;
  throttling?: { connection: ConnectionOptions; selector: ClusterSelector; outboundAllow: string[] } | 'kubelet';
  webhook?: { listen: Address; configuration: string; certFiles?: { cert: string; key: string } };
  healthListen?: Address;
  tenants: TenantsConfig;
}
