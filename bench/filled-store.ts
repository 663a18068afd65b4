// A real Prometheus with two weeks of generated containers, or with a trace of real pods, at one sample a minute.
import { join } from 'node:path';
import { groupBy } from '../platform/domain/collections.ts';
import { noise } from '../platform/domain/random.ts';
import { scratchFolder } from '../test/support/cleanup.ts';
import { DAY, distinct, Gi, Mi, MINUTE, pod } from '../test/support/exporters.ts';
import { startStore } from '../test/support/stores.ts';
import { runKrrQueryPlan } from './krr-query-plan.ts';
import { millisecondsOf } from './measuring.ts';
import { containerKey, ownerKind, readPodTrace, seriesOf as seriesOfTrace } from './pod-trace.ts';
import { writeBlocks } from './tsdb/blocks.ts';

const PER_NAMESPACE = 20;

function seriesOf({ namespace, workload }, seed, life) {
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
  const name = `${workload}-${life.revision}-a`;
  return pod({ namespace, name, owner: `Deployment/${workload}`, containers: [container], ...life }).map((one) => ({
    ...one,
    valueAt: counters[one.labels.__name__] ?? one.valueAt,
  }));
}

/** Each container has so many pods, one after the other. */
export function startFilledStore(count, until, pods = 1) {
  console.log(`Filling Prometheus: ${count} containers, ${count * pods} pods, 14 days, one sample a minute`);
  const containers = Array.from({ length: count }, (_, index) => ({
    namespace: `team-${index % (count / PER_NAMESPACE)}`,
    kind: 'Deployment',
    workload: `service-${index}`,
    container: 'app',
  }));
  const span = (14 * DAY) / pods;
  const lives = Array.from({ length: pods }, (_, index) => ({
    from: until - (index + 1) * span + (index < pods - 1 ? MINUTE : 0),
    to: until - index * span,
    revision: `r${pods - index}`,
  }));
  const series = distinct(containers.map((one, seed) => lives.map((life) => seriesOf(one, seed, life))));
  return startWith(series, containers, until);
}

/** Every pod has an owner and requests. The containers are those that run at the end, as KRR would list them. */
export function startTraceStore(path) {
  const trace = readPodTrace(path);
  console.log(`Filling Prometheus: ${path}, from Operate First if it is the published trace`);
  const running = trace.lines.filter(({ start, cpuMillicores, memoryKiB }) =>
    [cpuMillicores, memoryKiB].every((values) => Number.isFinite(values[(trace.end - start) / MINUTE])),
  );
  const containers = [...groupBy(running, containerKey).values()].map(([line]) => ({
    ...line,
    kind: ownerKind(line.kind),
  }));
  return startWith(
    seriesOfTrace(trace, () => ({ requests: { cpu: 1, memory: Gi } })),
    containers,
    trace.end,
  );
}

async function startWith(series, containers, until) {
  const cwd = scratchFolder();
  writeBlocks(join(cwd, 'data'), series);
  const store = await startStore('prometheus', [], [], { cwd });

  const cpuSeconds = async () =>
    Number(/^process_cpu_seconds_total (\S+)/m.exec(await (await fetch(`${store.url}/metrics`)).text())[1]);
  /** The elapsed `seconds`, and the seconds of `cpu` that Prometheus spent. */
  const measure = async (work) => {
    const before = await cpuSeconds();
    const seconds = (await millisecondsOf(work)) / 1000;
    return { seconds, cpu: (await cpuSeconds()) - before };
  };
  return {
    ...store,
    containers,
    until,
    measure,
    measureBaseline: () => measure(() => runKrrQueryPlan(store.url, containers, until)),
  };
}
