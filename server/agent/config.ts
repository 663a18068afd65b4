import type { HubOptions } from '../../adapters/hub/client.ts';
import type { ConnectOptions } from '../../adapters/kubernetes/connect.ts';
import type { ConnectionOptions } from '../../adapters/prometheus/connection.ts';
import type { AgentRules } from '../../domain/applying/situation.ts';
import type { ClusterSelector } from '../../domain/rightsizing/matchers.ts';
import type { RightsizingPolicySpec } from '../../generated/models.ts';

export interface Address {
  host: string;
  port: number;
}

/** Durations are seconds. */
export interface AgentConfig {
  version: string;
  hub: HubOptions;
  cluster: string;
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
}
