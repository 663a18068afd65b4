// A built hub on PostgreSQL whose generated fleet is made of copies of the sample's workloads.
import pg from 'pg';
import { ADMIN_TOKEN, asNewUser, ok } from '../test/support/api.ts';
import { atTheEnd } from '../test/support/cleanup.ts';
import { serveOn } from '../test/support/cli.ts';
import { ENGINES } from '../test/support/hub.ts';

const CLUSTERS = 20;
const TEAMS = 40;
const WORKLOADS_PER_NAMESPACE = 50;

const copies = (workloads) => `
  insert into clusters (name, description, environment, owner, policy_source, metrics, sample, updated_by)
    select 'cluster-' || nth, '', environment, owner, policy_source, metrics, sample, updated_by
    from (select * from clusters limit 1) model, generate_series(0, ${CLUSTERS - 1}) nth;

  create function pg_temp.pick(nth int, purpose text, choices int) returns int
    return (hashtext(nth || purpose) & 2147483647) % choices;
  create temporary table models as
    select *, row_number() over (order by id) - 1 as position from workloads where recommendation_id is not null;
  create temporary table copies as
    select nth, position, gen_random_uuid() as advice, name || '-' || nth as new_name, 'space-' || space as new_namespace,
      'cluster-' || pg_temp.pick(space, 'cluster', ${CLUSTERS}) as new_cluster, 'team-' || space % ${TEAMS} as new_team
    from generate_series(1, ${workloads} - (select count(*)::int from workloads)) nth
    cross join lateral (select nth / ${WORKLOADS_PER_NAMESPACE} as space) place
    join models on position = nth % (select count(*) from models);

  insert into workloads (id, cluster, namespace, kind, name, team, needs_team, needs_policy, has_requests, in_metrics, cpu_mode,
      memory_mode, phase, status, sized_with, recommendation_id, confidence, risk_flags, gpu_status, savings_cpu,
      savings_memory, cpu_requested, cpu_used, cpu_recommended, memory_requested, memory_used, memory_recommended)
    select concat_ws('/', new_cluster, new_namespace, kind, new_name), new_cluster, new_namespace, kind, new_name,
      new_team, false, false, true, true,
      (array['off', 'audit', 'audit', 'auto-patch'])[1 + pg_temp.pick(nth, 'cpu', 4)],
      (array['off', 'audit', 'audit', 'auto-patch'])[1 + pg_temp.pick(nth, 'memory', 4)],
      (array['Pending', 'Pending', 'Applied', 'Applied', 'Blocked'])[1 + pg_temp.pick(nth, 'phase', 5)],
      status, sized_with, advice, confidence, risk_flags, gpu_status,
      savings_cpu + pg_temp.pick(nth, 'savings', 10000) / 100.0, savings_memory,
      cpu_requested, cpu_used, cpu_recommended, memory_requested, memory_used, memory_recommended
    from copies join models using (position) order by nth;
  insert into recommendations (id, workload_id, generated_at, body)
    select advice, concat_ws('/', new_cluster, new_namespace, kind, new_name), generated_at, body
    from copies join models using (position) join recommendations on recommendations.id = recommendation_id;`;

/** `admin` and `member`, who sees one team, are request headers. */
export async function startStoredFleet(workloads) {
  const storage = await ENGINES.PostgreSQL();
  const hub = await serveOn(storage, ['--sample'], { until: /could save/ });
  const { api } = hub;
  for (let team = 0; team < TEAMS; team++) await ok(api.createTeam({ body: { id: `team-${team}`, reason: 'bench' } }));
  const teamRoles = [{ team: 'team-7', role: 'viewer' }];
  const { cookie } = await asNewUser(hub, { scope: 'teams', teamRoles });

  const db = new pg.Client({ connectionString: storage.url.href });
  await db.connect();
  atTheEnd(() => db.end());
  await db.query(copies(workloads));
  await db.query('vacuum analyze');
  return { url: hub.url, api, db, admin: { authorization: `Bearer ${ADMIN_TOKEN}` }, member: { cookie } };
}
