import type { Logger } from 'pino';
import type { HubClient } from '../../../platform/adapters/hub/client.ts';
import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import type { ClusterView } from './applying/cluster-view.ts';
import type { Resolver } from './applying/resolver.ts';
import type { AgentConfig } from '../../../apps/agent/config.ts';
import type { PartVitals } from '../../../platform/agent/part.ts';

/** What rightsizing keeps as long as the process. */
export interface Agent {
  config: AgentConfig & { cluster: string };
  hub: HubClient;
  client: KubeClient;
  namespace: string;
  view: ClusterView;
  resolver: Resolver;
  log: Logger;
  clock: () => number;
  /** Set while this replica leads. */
  leaderVitals?: () => PartVitals['leader'];
}
