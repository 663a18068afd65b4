// Each source is a table of things that lasted from one time to another. The ledger adds up their overlap with each period.
import { FIGURES_HOLD_FOR, type Entry } from '../../modules/cost/domain/ledger.ts';
import { UNASSIGNED } from '../../modules/identity/domain/ownership.ts';
import { DEFAULT_RATES } from '../../modules/rightsizing/domain/sizing/savings.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { GIB } from '../../platform/domain/quantity.ts';
import type { TimeRange } from '../../platform/domain/time-range.ts';
import type { Db } from '../database.ts';
import { scoped, whereSet, type Query } from '../sql.ts';

interface Source {
  rows: Query;
  /** Which rows can overlap the period `p`. */
  during: string;
  figures: Partial<Record<keyof Entry['figures'], string>>;
}

/** Hours of the period `p`. `least` and `greatest` pass over a null, so an open end lasts to the period's. */
function hours(starts: string, ends: string): string {
  return `greatest(extract(epoch from least(${ends}, p.until) - greatest(${starts}, p.since))::float8, 0) / 3600`;
}

export async function listEntries(
  db: Db,
  scope: Scope,
  filter: { periods: TimeRange[]; team?: string[] },
): Promise<Entry[]> {
  const { periods, team } = filter;
  const entries: Entry[] = [];
  for (const { rows, during, figures } of [workloads(db, scope), tenants(db, scope), devices(db, scope)]) {
    const sums = Object.entries(figures).map(([name, amount]) => `'${name}', coalesce(sum(${amount}), 0)`);
    const query = db
      .from(rows.as('s'))
      .joinRaw(
        `join (select nth, to_timestamp(since) as since, to_timestamp(until) as until
               from unnest(?::float8[], ?::float8[]) with ordinality as given (since, until, nth)) p on ${during}`,
        [periods.map(({ from }) => from), periods.map(({ to }) => to)],
      )
      .select(db.raw(`(p.nth - 1)::integer as period, s.team, json_build_object(${sums.join()}) as figures`))
      .groupBy('p.nth', 's.team');
    entries.push(...((await whereSet(query, { 's.team': team })) as Entry[]));
  }
  return entries;
}

function workloads(db: Db, scope: Scope): Source {
  const held = hours('started_at', 'ended_at');
  const cost = (kind: string): string => `(cpu_${kind} * cpu_rate + memory_${kind} / ${GIB} * memory_rate) * ${held}`;
  return {
    rows: scoped(db, 'workload_periods', scope, { cluster: 'cluster', team: 'team' }),
    // The lower bound is for the index.
    during: `started_at < p.until and ended_at > p.since and started_at > p.since - interval '${FIGURES_HOLD_FOR + 1} seconds'`,
    figures: {
      cpuRequestedCoreHours: `cpu_requested * ${held}`,
      cpuUsedCoreHours: `cpu_used * ${held}`,
      memoryRequestedGiBHours: `memory_requested / ${GIB} * ${held}`,
      memoryUsedGiBHours: `memory_used / ${GIB} * ${held}`,
      requestedUSD: cost('requested'),
      usedUSD: cost('used'),
    },
  };
}

/** A tenant's period is cut wherever its cluster's rates changed. The first rates also hold for the time before them. */
function tenants(db: Db, scope: Scope): Source {
  const rates = `(select cluster, cpu_rate, memory_rate, lead(time) over w as rate_until,
      case when lag(time) over w is not null then time end as rate_since
    from run_rates window w as (partition by cluster order by time)) r`;
  const rows = scoped(db, 'tenant_periods', scope, { cluster: 'cluster', team: 'team' })
    .joinRaw(
      `left join ${rates} on r.cluster = tenant_periods.cluster
         and coalesce(rate_since < ended_at, true) and coalesce(started_at < rate_until, true)`,
    )
    .select(
      db.raw(
        `team, asleep, greatest(started_at, rate_since) as started_at, least(ended_at, rate_until) as ended_at,
         coalesce(cpu_millicores, 0) / 1000.0 as cores, coalesce(memory_bytes, 0)::float8 / ${GIB} as memory,
         coalesce(storage_bytes, 0)::float8 / ${GIB} as storage,
         coalesce(cpu_rate, ?) as cpu_rate, coalesce(memory_rate, ?) as memory_rate`,
        [DEFAULT_RATES.cpuCoreHourUSD, DEFAULT_RATES.memoryGiBHourUSD],
      ),
    );
  const held = hours('started_at', 'ended_at');
  const awake = `(not asleep)::integer * ${held}`;
  return {
    rows,
    during: 'started_at < p.until and coalesce(ended_at > p.since, true)',
    figures: {
      tenantHours: awake,
      tenantCpuCoreHours: `cores * ${awake}`,
      tenantMemoryGiBHours: `memory * ${awake}`,
      tenantStorageGiBHours: `storage * ${held}`,
      tenantUSD: `(cores * cpu_rate + memory * memory_rate) * ${awake}`,
    },
  };
}

/** Devices are in no cluster, so a caller who is limited to some clusters sees none. */
function devices(db: Db, { clusters, teams }: Scope): Source {
  const rows = db('device_leases')
    .select('created_at', 'begin_time', 'granted_at', 'ended_at', db.raw('coalesce(team, ?) as team', [UNASSIGNED]))
    .where(db.raw(String(clusters === 'all')));
  if (teams !== 'all') rows.whereIn('team', teams);
  return {
    rows,
    during: 'least(created_at, granted_at) < p.until and coalesce(ended_at >= p.since, true)',
    figures: {
      deviceGrants: '(granted_at >= p.since and granted_at < p.until)::integer',
      deviceHours: `(granted_at is not null)::integer * ${hours('granted_at', 'ended_at')}`,
      deviceWaitHours: hours('created_at, begin_time', 'granted_at, ended_at'),
    },
  };
}
