import type { KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import type { HealthSource } from '../../adapters/health/source.ts';
import type { ThrottlingSource } from '../../adapters/throttling/source.ts';
import type { AgentRules } from '../../domain/applying/situation.ts';
import type { ClusterView } from '../cluster-view.ts';
import type { EventDelivery } from '../event-delivery.ts';
import type { HubLink } from '../hub-link.ts';
import type { Resolver } from '../resolver.ts';

/** What the reconcilers of rightsizing share during one term as the leader. */
export interface Term {
  /** It stops working when the term ends. */
  client: KubeClient;
  view: ClusterView;
  resolver: Resolver;
  link: HubLink;
  delivery: EventDelivery;
  throttling: ThrottlingSource;
  health: HealthSource;
  kubernetesMinor: () => number | undefined;
  rules: AgentRules;
  maxConcurrentChanges: number;
  /** Seconds until something that is blocked is looked at again. */
  interval: number;
  clock: () => number;
}
