import type { NotificationEventType, NotificationRule } from '../../../generated/models.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { anyOf } from '../../../platform/domain/glob.ts';
import { DAY, HOUR } from '../../../platform/domain/time.ts';
import type { EventNotice } from './message.ts';

export type Route = Pick<NotificationRule, 'eventTypes' | 'clusters' | 'namespaces' | 'channelIds'>;

const QUIET_FOR: Partial<Record<NotificationEventType, number>> = { blocked: DAY, failed: HOUR };

/** Gives the channels of an event, each once. An event without a cluster concerns every cluster. */
export function routerOf(routes: readonly Route[]): (event: EventNotice) => string[] {
  const compiled = routes.map((route) => ({
    ...route,
    hasCluster: anyOf(route.clusters),
    hasNamespace: anyOf(route.namespaces),
  }));
  return ({ type, cluster, namespace }) =>
    unique(
      compiled
        .filter((route) => route.eventTypes.includes(type))
        .filter((route) => cluster === undefined || route.hasCluster(cluster))
        .filter((route) => (namespace === undefined ? route.namespaces.length === 0 : route.hasNamespace(namespace)))
        .flatMap((route) => route.channelIds),
    );
}

/** For an event that tends to recur: what makes another one the same, and for how long that is not sent. */
export function repeatOf(event: EventNotice): { key: string; quietFor: number } | undefined {
  const { type, reason, cluster, namespace, workload } = event;
  const quietFor = QUIET_FOR[type];
  if (quietFor === undefined) return undefined;
  return { key: JSON.stringify([cluster, namespace, workload?.kind, workload?.name, type, reason]), quietFor };
}
