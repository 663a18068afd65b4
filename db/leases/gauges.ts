// What /metrics shows of each lease namespace.
import type { Scope } from '../../platform/domain/caller.ts';
import type { Db } from '../database.ts';
import { scoped } from '../sql.ts';

export interface LabCounts {
  namespace: string;
  exporters: Record<'disabled' | 'offline' | 'leased' | 'set_aside' | 'free', number>;
  leases: Record<'held' | 'waiting' | 'scheduled', number>;
  /** Zero while none waits. */
  longestWait: number;
}

/** An exporter counts once, under the first state that fits. Offline is the opposite of `isOnline`. */
const EXPORTERS = `(
  select json_build_object(
    'disabled', count(*) filter (where availability = 'disabled'),
    'offline', count(*) filter (where availability = 'offline'),
    'leased', count(*) filter (where availability = 'leased'),
    'set_aside', count(*) filter (where availability = 'set_aside'),
    'free', count(*) filter (where availability = 'free'))
  from (
    select case
      when not enabled then 'disabled'
      when devices is null or stream is null or state = 'Offline' then 'offline'
      when holder.uid is not null then 'leased'
      when set_aside_until > now() then 'set_aside'
      else 'free' end as availability
    from lease_exporters own
    left join device_leases holder
      on holder.namespace = own.namespace and holder.exporter = own.name and holder.ended_at is null
    where own.namespace = lease_namespaces.name) states
) as exporters`;

const LEASES = `cross join lateral (
  select json_build_object(
      'held', count(exporter),
      'waiting', count(*) filter (where exporter is null and since <= now()),
      'scheduled', count(*) filter (where exporter is null and since > now())) as leases,
    greatest(0, extract(epoch from now() - min(since) filter (where exporter is null)))::float8 as "longestWait"
  from (
    select exporter, greatest(created_at, begin_time) as since
    from device_leases where namespace = lease_namespaces.name and ended_at is null) active
) queue`;

export function countLabs(db: Db, scope: Scope): Promise<LabCounts[]> {
  return scoped(db, 'lease_namespaces', scope, { cluster: 'cluster', team: 'team' })
    .joinRaw(LEASES)
    .orderBy('name')
    .select<LabCounts[]>('name as namespace', 'queue.*', db.raw(EXPORTERS));
}
