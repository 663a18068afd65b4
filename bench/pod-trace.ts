// A trace of real pods: one JSON line for each container of each pod, with a sample a minute and null for a gap.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { groupBy } from '../platform/domain/collections.ts';
import { MINUTE } from '../platform/domain/time.ts';

/** Each line is `{ namespace, kind, workload, pod, container, start, cpuMillicores, memoryKiB }`. */
export function readPodTrace(path) {
  const lines = gunzipSync(readFileSync(path))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const start = Math.min(...lines.map((line) => line.start));
  const end = Math.max(...lines.map((line) => line.start + (line.memoryKiB.length - 1) * MINUTE));
  return { lines, start, end };
}

export const containerKey = ({ namespace, kind, workload, container }) =>
  `${namespace}/${kind}/${workload}/${container}`;

/** For each container of each workload, its busiest pod at each minute of the trace, in millicores and bytes. */
export function busiestPods({ lines, start, end }) {
  const busiest = (own, field, scale) => {
    const values = new Float64Array((end - start) / MINUTE + 1).fill(NaN);
    for (const line of own) {
      const offset = (line.start - start) / MINUTE;
      line[field].forEach((value, index) => {
        if (value !== null && !(values[offset + index] >= value * scale)) values[offset + index] = value * scale;
      });
    }
    return values;
  };
  return [...groupBy(lines, containerKey)].map(([key, own]) => ({
    key,
    cpu: busiest(own, 'cpuMillicores', 1),
    memory: busiest(own, 'memoryKiB', 1024),
  }));
}

/**
 * The series of cAdvisor and kube-state-metrics, for `writeBlocks`. The trace has no requests or limits, so
 * `declaredOf` gives each container's. Pods of kinds that Allot does not size get a StatefulSet as their owner.
 */
export function seriesOf({ lines }, declaredOf) {
  const pods = [...groupBy(lines, ({ namespace, pod }) => `${namespace}/${pod}`).values()];
  return [...lines.flatMap((line) => containerSeries(line, declaredOf(line))), ...pods.flatMap(ownerSeries)];
}

export const ownerKind = (kind) => (['Deployment', 'DaemonSet', 'CronJob'].includes(kind) ? kind : 'StatefulSet');

const lifeOf = (lines) => ({
  from: Math.min(...lines.map(({ start }) => start)),
  to: Math.max(...lines.map(({ start, memoryKiB }) => start + (memoryKiB.length - 1) * MINUTE)),
  every: MINUTE,
});

function containerSeries(line, declared) {
  const { namespace, pod, container, start, cpuMillicores, memoryKiB } = line;
  const named = (__name__, more) => ({ __name__, namespace, pod, container, ...more });
  let seconds = 0;
  const counter = cpuMillicores.map((rate) => {
    // A counter runs on through a gap, and the trace does not say how far.
    seconds += ((rate ?? 0) / 1000) * MINUTE;
    return rate === null ? null : seconds;
  });
  const bytes = memoryKiB.map((value) => value && value * 1024);
  const constant = (labels, value) => ({ labels, ...lifeOf([line]), valueAt: () => value });
  return [
    ...withoutGaps(named('container_cpu_usage_seconds_total'), start, counter),
    ...withoutGaps(named('container_memory_working_set_bytes'), start, bytes),
    constant(named('kube_pod_container_info'), 1),
    ...Object.entries(declared).flatMap(([section, values]) =>
      Object.entries(values).map(([resource, value]) =>
        constant(named(`kube_pod_container_resource_${section}`, { resource }), value),
      ),
    ),
  ];
}

function withoutGaps(labels, start, values) {
  const runs = [];
  values.forEach((value, index) => {
    const time = start + index * MINUTE;
    if (value === null) return;
    if (runs.at(-1)?.to === time - MINUTE) runs.at(-1).to = time;
    else runs.push({ from: time, to: time });
  });
  if (runs.length === 0) return [];
  const valueAt = (time) => values[(time - start) / MINUTE];
  return [{ labels, from: runs[0].from, to: runs.at(-1).to, runs, every: MINUTE, valueAt }];
}

function ownerSeries(lines) {
  const { namespace, pod, workload } = lines[0];
  const kind = ownerKind(lines[0].kind);
  const owner = (labels, owner_kind, owner_name) => ({
    labels: { namespace, ...labels, owner_kind, owner_name, owner_is_controller: 'true' },
    ...lifeOf(lines),
    valueAt: () => 1,
  });
  const between = {
    Deployment: { kind: 'ReplicaSet', __name__: 'kube_replicaset_owner', replicaset: pod },
    CronJob: { kind: 'Job', __name__: 'kube_job_owner', job_name: pod },
  }[kind];
  if (!between) return [owner({ __name__: 'kube_pod_owner', pod }, kind, workload)];
  const { kind: betweenKind, ...labels } = between;
  return [owner({ __name__: 'kube_pod_owner', pod }, betweenKind, pod), owner(labels, kind, workload)];
}
