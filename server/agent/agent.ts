import type { Logger } from 'pino';
import type { HubClient } from '../../adapters/hub/client.ts';
import type { KubeClient } from '../../adapters/kubernetes/client.ts';
import type { ClusterView } from '../../services/applying/cluster-view.ts';
import type { Resolver } from '../../services/applying/resolver.ts';
import type { AgentConfig } from './config.ts';
import type { PartVitals } from './part.ts';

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
