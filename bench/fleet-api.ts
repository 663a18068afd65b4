// Lists, sums, facets and search of a large fleet on PostgreSQL, as whole HTTP requests.
import { alternate, benchmark, median, millisecondsOf, printRatios } from './measuring.ts';
import { startStoredFleet } from './stored-fleet.ts';

const ROUNDS = 41;

const MATCHING = (text) => `deleted_at is null and (strpos(name, '${text}') > 0 or strpos(namespace, '${text}') > 0)`;
const facets = (where) => `
  select cluster, namespace, team, kind, cpu_mode, memory_mode, risk_flags, gpu_status, count(*) from workloads
  where ${where}
  group by grouping sets ((cluster, namespace, team), (kind, cpu_mode, memory_mode, risk_flags, gpu_status))`;
const page = (rows) => `
  select page.*, (select body from recommendations where id = recommendation_id)
  from (select * from ${rows} order by coalesce(savings_total, '-Infinity') desc, id limit 50) page`;

/** Several ways to write each answer. The quickest is the baseline. They skip the case folding that the API does. */
const searches = (text) => [
  [`select count(*) from workloads where ${MATCHING(text)}`, page(`workloads where ${MATCHING(text)}`)],
  [page(`(select *, count(*) over () as total from workloads where ${MATCHING(text)}) matches`)],
];
const HAND_WRITTEN = {
  '/v1/workloads/facets': [
    [facets('deleted_at is null')],
    ['cluster, namespace, team', 'kind, cpu_mode, memory_mode, risk_flags, gpu_status'].map(
      (columns) => `select ${columns}, count(*) from workloads where deleted_at is null group by ${columns}`,
    ),
  ],
  '/v1/workloads/facets?q=cart': [[facets(MATCHING('cart'))]],
  '/v1/workloads?q=cart': searches('cart'),
  '/v1/workloads?q=-4242': searches('-4242'),
};

const request =
  (fleet, path, who = 'admin') =>
  () =>
    millisecondsOf(async () => {
      const reply = await fetch(fleet.url + path, { headers: fleet[who] });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`${path}: ${text}`);
    });

const statements = (fleet, all) => () =>
  millisecondsOf(async () => {
    for (const sql of all) await fleet.db.query(sql);
  });

await benchmark(async () => {
  console.log('Storing fleets of 10,000 and 100,000 workloads');
  const [small, large] = [await startStoredFleet(10_000), await startStoredFleet(100_000)];
  const figures = {};
  for (const [path, who] of ['/v1/workloads', '/v1/summary'].flatMap((one) => [[one], [one, 'member']])) {
    const both = [large, small].map((fleet) => request(fleet, path, who));
    const [measured, baseline] = (await alternate(ROUNDS, both)).map(median);
    figures[`${path}${who ? ' of one team' : ''}, ms, beside 10,000`] = { measured, baseline, atMost: 2 };
  }
  for (const [path, ways] of Object.entries(HAND_WRITTEN)) {
    const contenders = [request(large, path), ...ways.map((way) => statements(large, way))];
    const [measured, ...others] = (await alternate(ROUNDS >> 1, contenders)).map(median);
    figures[`${path}, ms, beside SQL`] = { measured, baseline: Math.min(...others), atMost: 2 };
  }
  printRatios(figures);
});
