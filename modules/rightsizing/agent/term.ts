import type { Logger } from 'pino';
import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import type { AgentRules } from '../domain/applying/situation.ts';
import type { ReconcilerId } from '../../../generated/crds.ts';
import type { EventDelivery } from './event-delivery.ts';
import type { HubLink } from './hub-link.ts';
import type { ClusterView } from './applying/cluster-view.ts';
import type { Resolver } from './applying/resolver.ts';
import type { ThrottlingSource } from '../adapters/throttling/source.ts';
import type { Outcome } from '../../../platform/agent/controller.ts';

/** What the reconcilers of rightsizing share during one term as the leader. */
export interface Term {
  /** It stops working when the term ends. */
  client: KubeClient;
  view: ClusterView;
  resolver: Resolver;
  link: HubLink;
  delivery: EventDelivery;
  throttling: ThrottlingSource;
  kubernetesMinor: () => number | undefined;
  rules: AgentRules;
  maxConcurrentChanges: number;
  /** Seconds until something that is blocked is looked at again. */
  interval: number;
  clock: () => number;
}

export interface Reconciler {
  workers: number;
  /** Enqueues every key now, and later those that a change concerns. Returns the ways to stop listening. */
  watch(): (() => void)[];
  reconcile(key: string, log: Logger): Promise<Outcome>;
}

export type ReconcilerFactory<T = Term> = (term: T, enqueue: (key: string) => void) => Reconciler;

/** Those of one part of the agent. With `satisfies`, one that no CRD names does not compile. */
export type Reconcilers<T> = Partial<Record<ReconcilerId, ReconcilerFactory<T>>>;
