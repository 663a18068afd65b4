// Runs `allot report` on a trace of pods in a real Prometheus, after one day and after two, and holds its advice against
// the rest of the trace, minute by minute.
import { join } from 'node:path';
import { krrSize } from '../modules/rightsizing/domain/backtest/baselines.ts';
import { peakOf, samplesOf } from '../modules/rightsizing/domain/sizing/history.ts';
import { sumOf } from '../platform/domain/collections.ts';
import { sizeIn } from '../platform/domain/kubernetes/sizes.ts';
import { GIB } from '../platform/domain/quantity.ts';
import { DAY, MINUTE } from '../platform/domain/time.ts';
import { scratchFolder } from '../test/support/cleanup.ts';
import { allot } from '../test/support/cli.ts';
import { startStore } from '../test/support/stores.ts';
import { busiestPods, containerKey, ownerKind, readPodTrace, seriesOf } from './pod-trace.ts';
import { writeBlocks } from './tsdb/blocks.ts';

const DAYS_LEARNT = [1, 2];
const TARGETS = { cpuReserved: 1.05, cpuTimeAbove: 0.5, memoryReserved: 1.02, containersAboveRequest: 0.5 };
/** Each has room for any container of the trace, so a limit that is passed is one that Allot added or lowered. */
const DECLARED = [
  {},
  { requests: { memory: 64 * GIB }, limits: { memory: 64 * GIB } },
  { requests: { memory: GIB }, limits: { memory: 64 * GIB } },
];

export async function measurePods(path) {
  const trace = readPodTrace(path);
  const containers = busiestPods(trace);
  const cases = await casesOf(trace, containers, () => ({}));
  const owned = cases.filter(({ kind }) => ownerKind(kind) === kind);
  const [all, ofOwned] = [ratiosOf(cases), ratiosOf(owned)];
  console.log(`${path}: ${cases.length} cases of a long-lived container, at its busiest pod. Ratios to KRR's rule:`);
  console.table({
    'all pods': all,
    [`the ${owned.length} of the four common kinds`]: ofOwned,
    'target, at most': TARGETS,
    result: Object.fromEntries(
      Object.entries(TARGETS).map(([one, most]) => [one, all[one] <= most ? 'met' : 'MISSED']),
    ),
  });

  const turns = new Map(containers.map(({ key }, index) => [key, DECLARED[index % DECLARED.length]]));
  const limited = await casesOf(trace, containers, (line) => turns.get(containerKey(line)));
  const above = (sizeOf) => limited.filter((one) => peakOf(one.later.memory) > (sizeOf(one).limit ?? Infinity)).length;
  const [ours, krr] = [above(({ advised }) => advised.memory), above(({ baseline }) => baseline.memory)];
  console.log(
    `Containers above the advised limit: ${ours} (${ours === 0 ? 'met' : 'MISSED'}). With KRR's rule: ${krr}.`,
  );
  console.log(
    'Data, if it is the published trace: Operate First, by github.com/sirandreww/operate_first_prometheus_data.',
  );
}

async function casesOf(trace, containers, declaredOf) {
  const cwd = scratchFolder();
  writeBlocks(join(cwd, 'data'), seriesOf(trace, declaredOf));
  const store = await startStore('prometheus', [], [], { cwd });
  const cases = [];
  for (const days of DAYS_LEARNT) {
    const advice = await report(store, trace.start + days * DAY);
    const cut = (days * DAY) / MINUTE + 1;
    for (const { key, cpu, memory } of containers) {
      const [namespace, kind, workload, container] = key.split('/');
      const isMostlyThere = (values) => samplesOf(values).length > values.length / 2;
      if (!isMostlyThere(cpu.subarray(0, cut)) || !isMostlyThere(cpu.subarray(cut))) continue;
      const recommended = advice.get(containerKey({ namespace, kind: ownerKind(kind), workload, container }));
      if (!recommended) throw new Error(`${key} was not sized.`);
      cases.push({
        kind,
        advised: { cpu: sizeIn(recommended, 'cpu'), memory: sizeIn(recommended, 'memory') },
        baseline: { cpu: krrSize(cpu.subarray(0, cut), 'cpu'), memory: krrSize(memory.subarray(0, cut), 'memory') },
        later: { cpu: cpu.subarray(cut), memory: memory.subarray(cut) },
      });
    }
  }
  await store.stop();
  return cases;
}

async function report({ url }, until) {
  const { code, stdout, stderr } = await allot([
    'report',
    '--prometheus-url',
    url,
    '--until',
    `${until}`,
    '--format',
    'json',
  ]);
  if (code !== 0) throw new Error(stderr);
  return new Map(
    JSON.parse(stdout).items.flatMap(({ workload: { namespace, kind, name }, containers }) =>
      containers.map((one) => [
        containerKey({ namespace, kind, workload: name, container: one.name }),
        one.recommended,
      ]),
    ),
  );
}

function ratiosOf(cases) {
  const ratio = (figureOf) =>
    Number(
      (
        sumOf(cases, (one) => figureOf(one.advised, one.later)) /
        sumOf(cases, (one) => figureOf(one.baseline, one.later))
      ).toFixed(3),
    );
  return {
    cpuReserved: ratio(({ cpu }) => cpu.request),
    cpuTimeAbove: ratio(({ cpu }, later) => later.cpu.filter((value) => value > cpu.request).length),
    memoryReserved: ratio(({ memory }) => memory.request),
    containersAboveRequest: ratio(({ memory }, later) => Number(peakOf(later.memory) > memory.request)),
  };
}
