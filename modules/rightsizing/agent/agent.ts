import type { Logger } from 'pino';
import type { CapacityReport } from '../../../generated/models.ts';
import type { HubClient } from '../../../platform/adapters/hub/client.ts';
import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import type { AgentConfig, PartHealth } from '../../../platform/agent/part.ts';
import type { ClusterState } from '../../../platform/domain/kubernetes/pods.ts';
import type { ClusterView, KeptAnnotations } from './cluster-view.ts';
import type { RightsizingConfig } from './flags.ts';
import type { Resolver } from './resolver.ts';

/** Works out how full the nodes are. It reads rightsizing's caches, and its report goes with rightsizing's. */
export interface CapacitySource {
  /** The annotations that it reads, which the caches would otherwise drop. */
  annotations: KeptAnnotations;
  read(state: ClusterState & { client: KubeClient }): Promise<CapacityReport>;
  isSame(a: CapacityReport, b: CapacityReport): boolean;
}

/** What rightsizing keeps as long as the process. */
export interface Agent {
  config: AgentConfig & RightsizingConfig & { cluster: string };
  hub: HubClient;
  client: KubeClient;
  namespace: string;
  view: ClusterView;
  resolver: Resolver;
  capacity: CapacitySource;
  log: Logger;
  clock: () => number;
  /** Set while this replica leads. */
  leaderHealth?: () => PartHealth['leader'];
}
