// Times a whole `allot report` beside KRR's query plan, and on ten times the containers.
import { allot } from '../test/support/cli.ts';
import { recentStep } from '../test/support/exporters.ts';
import { startFilledStore } from './filled-store.ts';
import { alternate, benchmark, median, printRatios } from './measuring.ts';

const CONTAINERS = 200;
const ROUNDS = 3;
const PRINT_PEAK = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';
const until = recentStep();

async function report(store, containers) {
  const flags = ['--prometheus-url', store.url, '--until', `${until}`, '--format', 'json'];
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PRINT_PEAK)}` };
  let output;
  const cost = await store.measure(async () => (output = await allot(['report', ...flags], { env })));
  if (output.code !== 0 || JSON.parse(output.stdout).items.length !== containers) {
    throw new Error(`Not every container was sized: ${output.stderr}`);
  }
  return { ...cost, megabytes: (Number(/peak (\d+)/.exec(output.stderr)[1]) * 1024) / 1e6 };
}

await benchmark(async () => {
  const store = await startFilledStore(CONTAINERS, until);
  const [baseline, ours] = await alternate(ROUNDS, [store.measureBaseline, () => report(store, CONTAINERS)]);
  const medianOf = (runs, key) => median(runs.map((run) => run[key]));
  const beside = (key) => ({ measured: medianOf(ours, key), baseline: medianOf(baseline, key), atMost: 1 / 4 });
  printRatios({
    "Report, seconds, beside KRR's plan": beside('seconds'),
    "Its CPU seconds of Prometheus, beside KRR's plan": beside('cpu'),
  });
  await store.stop();

  const large = await report(await startFilledStore(10 * CONTAINERS, until), 10 * CONTAINERS);
  printRatios({
    '10x the containers, seconds': { measured: large.seconds, baseline: medianOf(ours, 'seconds'), atMost: 12 },
    'Its peak memory, beside 400 MB': { measured: large.megabytes, baseline: 400, atMost: 1 },
  });
});
