// What an hourly run costs the store, and what a cold run costs those who call the API meanwhile.
import { readdirSync } from 'node:fs';
import { setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { runAt } from '../test/rightsizing/metrics/history/runs.ts';
import { ADMIN_TOKEN, ok } from '../test/support/api.ts';
import { serveOn } from '../test/support/cli.ts';
import { HOUR, recentStep } from '../test/support/exporters.ts';
import { ENGINES, startTestHub } from '../test/support/hub.ts';
import { connectionTo } from '../test/support/stores.ts';
import { startFilledStore } from './filled-store.ts';
import { alternate, benchmark, median, millisecondsOf, printRatios, quantile } from './measuring.ts';

const ROUNDS = 3;
const IDLE_REQUESTS = 500;
const PAUSE_MS = 5;
const until = recentStep();

async function hourlyRuns(store) {
  const hub = await startTestHub(await ENGINES.PostgreSQL(), { prometheus: connectionTo(store.url) });
  await hub.settled();
  const [{ name }] = (await ok(hub.api.listClusters())).items;
  const run = async (hoursAgo) => {
    const { result, error } = await runAt(hub, name, until - hoursAgo * HOUR);
    if (result !== 'succeeded') throw new Error(`A run ${result}: ${error}`);
  };
  // The first run was as of now, and has kept what the runs below are to fetch.
  await hub.db('usage_histories').delete();
  await run(ROUNDS);
  const costs = [];
  for (let hoursAgo = ROUNDS - 1; hoursAgo >= 0; hoursAgo--) costs.push(await store.measure(() => run(hoursAgo)));
  const { rows } = await hub.db.raw(`select
    (select sum(length(data)) / 1e6 from usage_blocks where history_id in (select id from usage_histories)) as live`);
  console.log(
    `A run took ${median(costs.map(({ seconds }) => seconds)).toFixed(1)} s; history: ${Math.round(rows[0].live)} MB`,
  );
  await hub.stop();
  return median(costs.map(({ cpu }) => cpu));
}

async function latencies(store) {
  const hub = await serveOn(await ENGINES.PostgreSQL(), ['--prometheus-url', store.url], { until: /could save/ });
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const callUntil = async (isDone) => {
    const times = [];
    while (!isDone(times)) {
      times.push(
        await millisecondsOf(async () => (await fetch(`${hub.url}/v1/workloads?limit=20`, { headers })).text()),
      );
      await sleep(PAUSE_MS);
    }
    return times;
  };
  const idle = () => callUntil(({ length }) => length >= IDLE_REQUESTS);
  const duringRun = async () => {
    const runs = () => (hub.stdout + hub.stderr).split('recommender run ended').length;
    const before = runs();
    await ok(hub.api.recompute({ query: { discardHistory: true } }));
    return callUntil(() => runs() > before);
  };
  await idle();
  return (await alternate(ROUNDS, [idle, duringRun])).map((rounds) => quantile(rounds.flat(), 0.99));
}

await benchmark(async () => {
  const store = await startFilledStore(200, until);
  const baseline = (await store.measureBaseline()).cpu;
  const hourly = await hourlyRuns(store);
  // The store would have a machine of its own. Here it gets only the CPU that the hub and PostgreSQL leave.
  for (const thread of readdirSync(`/proc/${store.pid}/task`)) setPriority(Number(thread), 19);
  const [idle, busy] = await latencies(store);
  printRatios({
    "Hourly run, CPU seconds of Prometheus, beside KRR's plan": { measured: hourly, baseline, atMost: 1 / 30 },
    'API p99 during a cold run, ms, beside idle': { measured: busy, baseline: idle, atMost: 3 },
  });
});
