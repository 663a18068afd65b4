// One namespace as the page knows it, kept current.
import { useEffect, useEffectEvent } from 'react';
import type { Exporter, Lease, LeaseClient } from '../../../generated/models.ts';
import { alignDown, formatTime, HOUR } from '../../../platform/domain/time.ts';
import { useAllPages, useApi, useCan, useIsAdmin, useMe, type Read } from '../../kit/index.ts';

export const MOST_ENDED = 1000;
const LIVE = { everySeconds: 3 };

export interface Lab {
  namespace: string;
  exporters: Exporter[];
  clients: LeaseClient[];
  /** In order of arrival. */
  active: Lease[];
  /** The latest arrival first. Undefined until they are read. */
  ended: Lease[] | undefined;
  /** The names of the user's own Clients. */
  own: string[];
  /** The Clients that the user may act as, their own first. */
  actsAs: string[];
}

export function useLab(namespace: string, since: number): Read<Lab> {
  const [{ user }, isAdmin, can] = [useMe(), useIsAdmin(), useCan()];
  const path = { namespace };
  const exporters = useAllPages('listExporters', { path }, LIVE);
  const active = useAllPages('listLeases', { path, query: { state: 'active' } }, LIVE);
  const clients = useAllPages('listClients', { path }, { everySeconds: 60 });
  const endedAfter = formatTime(alignDown(since, HOUR));
  const ended = useApi(
    'listLeases',
    { path, query: { state: 'ended', endedAfter, order: 'desc', limit: MOST_ENDED } },
    { everySeconds: 60, keepPrevious: true },
  );

  // The history is long, so it is read again only when a lease may have moved into it.
  const activeIds = active.data?.map(({ metadata }) => metadata.uid).join();
  const readHistory = useEffectEvent(() => void ended.refetch({ cancelRefetch: false }));
  useEffect(() => readHistory(), [activeIds]);

  const reads = [exporters, active, clients, ended];
  const state = {
    error: reads.find(({ error }) => error)?.error ?? null,
    refetch: () => reads.map((read) => read.refetch()),
  };
  if (!exporters.data || !active.data || !clients.data) return { ...state, data: undefined };

  const own = namesOf(clients.data.filter(({ spec }) => user && spec.username === user.username));
  const others = isAdmin ? namesOf(clients.data).filter((name) => !own.includes(name)) : [];
  const stillActive = new Set(active.data.map(({ metadata }) => metadata.uid));
  const lab: Lab = {
    namespace,
    exporters: exporters.data,
    clients: clients.data,
    active: active.data,
    ended: ended.data?.items.filter(({ metadata }) => !stillActive.has(metadata.uid)),
    own,
    actsAs: can('createLease') ? [...own, ...others] : [],
  };
  return { ...state, data: lab };
}

export function namesOf(objects: { metadata: { name: string } }[]): string[] {
  return objects.map(({ metadata }) => metadata.name);
}
