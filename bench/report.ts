// Times a whole `allot report` beside KRR's query plan, on generated data in a real Prometheus.
import { noise } from '../adapters/sample/random.ts';
import { mochaHooks } from '../test/support/cleanup.ts';
import { allot } from '../test/support/cli.ts';
import { DAY, distinct, Gi, Mi, pod, recentStep } from '../test/support/exporters.ts';
import { startStore } from '../test/support/stores.ts';
import { runKrrQueryPlan } from './krr-query-plan.ts';

const CONTAINERS = 200;
const ROUNDS = 3;
const until = recentStep();
const containers = Array.from({ length: CONTAINERS }, (_, index) => ({
  namespace: `team-${index % 10}`,
  deployment: `service-${index}`,
  container: 'app',
}));

function seriesOf({ namespace, deployment }, seed) {
  const container = {
    cpu: (time) => 0.1 + 0.3 * noise(seed, time),
    memory: (time) => Math.round((300 + 50 * noise(seed, time + 1)) * Mi),
    throttled: 0.02,
    requests: { cpu: 1, memory: Gi },
  };
  return pod({
    namespace,
    name: `${deployment}-r1-a`,
    owner: `Deployment/${deployment}`,
    containers: [container],
    from: until - 14 * DAY,
    to: until,
  });
}

async function measure(url, work) {
  const cpuSeconds = async () =>
    Number(/^process_cpu_seconds_total (\S+)/m.exec(await (await fetch(`${url}/metrics`)).text())[1]);
  const [cpuBefore, start] = [await cpuSeconds(), performance.now()];
  await work();
  return { seconds: (performance.now() - start) / 1000, cpu: (await cpuSeconds()) - cpuBefore };
}

async function report(url) {
  const { stdout, stderr } = await allot([
    'report',
    '--prometheus-url',
    url,
    '--until',
    `${until}`,
    '--format',
    'json',
  ]);
  if (!stdout || JSON.parse(stdout).items.length !== CONTAINERS)
    throw new Error(`Not every container was sized: ${stderr}`);
}

try {
  console.log(`Filling Prometheus: ${CONTAINERS} containers, 14 days, one sample a minute`);
  const { url } = await startStore('prometheus', distinct(containers.map(seriesOf)));
  const [baseline, ours] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    baseline.push(await measure(url, () => runKrrQueryPlan(url, containers, until)));
    ours.push(await measure(url, () => report(url)));
  }
  const median = (runs, key) => runs.map((run) => run[key]).sort((a, b) => a - b)[ROUNDS >> 1];
  const row = (key) => ({
    "KRR's query plan": Number(median(baseline, key).toFixed(1)),
    'allot report': Number(median(ours, key).toFixed(1)),
    ratio: Number((median(baseline, key) / median(ours, key)).toFixed(1)),
  });
  console.table({ 'elapsed seconds': row('seconds'), 'CPU seconds of Prometheus': row('cpu') });
} finally {
  await mochaHooks.afterAll();
}
