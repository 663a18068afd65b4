// Times a whole `allot report` beside KRR's query plan, on generated containers and on a trace of real pods, and then on
// ten times the containers and ten times the churn. Arguments choose among `generated`, `trace` and `scale`.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { allot } from '../test/support/cli.ts';
import { recentStep } from '../test/support/exporters.ts';
import { startFilledStore, startTraceStore } from './filled-store.ts';
import { alternate, benchmark, median, printRatios } from './measuring.ts';

const CONTAINERS = 200;
const ROUNDS = Number(process.env.ROUNDS ?? 3);
const TRACE = resolve(process.env.ALLOT_TRACES || 'traces', 'pods.jsonl.gz');
const PRINT_USAGE = 'process.on("exit", () => console.error("usage", JSON.stringify(process.resourceUsage())))';
const isChosen = (name) => process.argv.length === 2 || process.argv.includes(name);

async function report(store, ...more) {
  const flags = ['--prometheus-url', store.url, '--until', `${store.until}`, '--format', 'json', ...more];
  const env = { NODE_DEBUG: 'allot', NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PRINT_USAGE)}` };
  let output;
  const cost = await store.measure(async () => (output = await allot(['report', ...flags], { env })));
  if (output.code !== 0 || output.stderr.includes('instead of remote read')) throw new Error(output.stderr);
  const sized = new Set(
    JSON.parse(output.stdout).items.map(({ workload }) => `${workload.namespace}/${workload.name}`),
  );
  const missed = store.containers.find(({ namespace, workload }) => !sized.has(`${namespace}/${workload}`));
  if (missed) throw new Error(`${missed.workload} was not sized: ${output.stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(/usage (\{.*\})/.exec(output.stderr)[1]);
  return { ...cost, ownCpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}

const medians = (runs) =>
  Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));

function printCosts(costs) {
  const rounded = (value) => Number(value.toPrecision(3));
  const rowOf = ({ seconds, cpu, ownCpu, megabytes }) => ({
    seconds: rounded(seconds),
    'CPU seconds of Prometheus': rounded(cpu),
    ...(ownCpu && { 'CPU seconds of Allot': rounded(ownCpu), 'peak MB': rounded(megabytes) }),
  });
  console.table(Object.fromEntries(Object.entries(costs).map(([name, cost]) => [name, rowOf(cost)])));
}

async function compare(store) {
  const contenders = [store.measureBaseline, () => report(store), () => report(store, '--query-api-only')];
  const [baseline, ours, queried] = (await alternate(ROUNDS, contenders)).map(medians);
  await store.stop();
  const beside = (cost, key, atMost) => ({ measured: cost[key], baseline: baseline[key], atMost });
  printCosts({ "KRR's plan": baseline, Report: ours, 'Through the query API alone': queried });
  printRatios({
    "Report, seconds, beside KRR's plan": beside(ours, 'seconds', 1 / 6),
    'Its CPU seconds of Prometheus': beside(ours, 'cpu', 1 / 10),
    'Through the query API alone, seconds': beside(queried, 'seconds', 1 / 4),
    'Its CPU seconds of Prometheus ': beside(queried, 'cpu', 1 / 4),
  });
}

async function scale(until) {
  const costOf = async (containers, rollouts, rounds) => {
    const store = await startFilledStore(containers, until, rollouts);
    const [runs] = await alternate(rounds, [() => report(store)]);
    await store.stop();
    return medians(runs);
  };
  // A new pod each week, and then ten.
  const base = await costOf(CONTAINERS, 2, ROUNDS);
  const larger = {
    '10x the containers': await costOf(10 * CONTAINERS, 2, 1),
    '10x the churn': await costOf(CONTAINERS, 20, 1),
  };
  printCosts({ [`${CONTAINERS} containers`]: base, ...larger });
  for (const [name, { seconds, megabytes }] of Object.entries(larger)) {
    printRatios({
      [`${name}, seconds`]: { measured: seconds, baseline: base.seconds, atMost: 12 },
      'Its peak memory, beside 400 MB': { measured: megabytes, baseline: 400, atMost: 1 },
    });
  }
}

await benchmark(async () => {
  if (isChosen('generated')) await compare(await startFilledStore(CONTAINERS, recentStep()));
  if (isChosen('trace')) {
    if (existsSync(TRACE)) await compare(await startTraceStore(TRACE));
    else console.log(`Not measured: there is no ${TRACE}. Set ALLOT_TRACES; docs/performance.md has the format.`);
  }
  if (isChosen('scale')) await scale(recentStep());
});
