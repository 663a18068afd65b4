// A real Prometheus with two weeks of generated containers, at one sample a minute.
import { join } from 'node:path';
import { noise } from '../platform/domain/random.ts';
import { scratchFolder } from '../test/support/cleanup.ts';
import { DAY, distinct, Gi, Mi, MINUTE, pod } from '../test/support/exporters.ts';
import { startStore } from '../test/support/stores.ts';
import { runKrrQueryPlan } from './krr-query-plan.ts';
import { millisecondsOf } from './measuring.ts';
import { writeBlocks } from './tsdb/blocks.ts';

const PER_NAMESPACE = 20;

function seriesOf({ namespace, deployment }, seed, life) {
  const container = {
    cpu: 0.25,
    memory: (time) => Math.round((300 + 50 * noise(seed, time + 1)) * Mi),
    throttled: 0.02,
    requests: { cpu: 1, memory: Gi },
  };
  // Counters in closed form, since running totals for thousands of series would fill the memory.
  const counters = {
    container_cpu_usage_seconds_total: (time) => 0.25 * (time - life.from) + 0.2 * MINUTE * noise(seed, time),
    container_cpu_cfs_throttled_periods_total: (time) => Math.floor(0.2 * (time - life.from) + 9 * noise(seed, -time)),
  };
  const name = `${deployment}-r1-a`;
  return pod({ namespace, name, owner: `Deployment/${deployment}`, containers: [container], ...life }).map((one) => ({
    ...one,
    valueAt: counters[one.labels.__name__] ?? one.valueAt,
  }));
}

export async function startFilledStore(count, until) {
  console.log(`Filling Prometheus: ${count} containers, 14 days, one sample a minute`);
  const containers = Array.from({ length: count }, (_, index) => ({
    namespace: `team-${index % (count / PER_NAMESPACE)}`,
    deployment: `service-${index}`,
    container: 'app',
  }));
  const cwd = scratchFolder();
  const life = { from: until - 14 * DAY, to: until };
  writeBlocks(join(cwd, 'data'), distinct(containers.map((one, seed) => seriesOf(one, seed, life))));
  const store = await startStore('prometheus', [], [], { cwd });

  const cpuSeconds = async () =>
    Number(/^process_cpu_seconds_total (\S+)/m.exec(await (await fetch(`${store.url}/metrics`)).text())[1]);
  /** The elapsed `seconds`, and the seconds of `cpu` that Prometheus spent. */
  const measure = async (work) => {
    const before = await cpuSeconds();
    const seconds = (await millisecondsOf(work)) / 1000;
    return { seconds, cpu: (await cpuSeconds()) - before };
  };
  return { ...store, measure, measureBaseline: () => measure(() => runKrrQueryPlan(store.url, containers, until)) };
}
