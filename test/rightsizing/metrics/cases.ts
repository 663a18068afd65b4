// Metrics as real clusters export them. Each namespace holds one difficulty; reading.test.ts has the right results.
import {
  autoscaler,
  counter,
  DAY,
  distinct,
  Gi,
  HOUR,
  metric,
  Mi,
  MINUTE,
  pod,
  relabel,
} from '../../support/exporters.ts';
import { STALE } from '../../support/remote-write.ts';

/** Pods with their owners and the cores that they request. Each has as many GiB. */
export const ANY_OWNER = [
  ['canary-r1-a', 'Rollout/canary', 1],
  ['canary-r1-b', 'Rollout/canary', 1],
  ['legacy-r1-a', 'DeploymentConfig/legacy', 2],
  ['kafka-0', 'StrimziPodSet/kafka', 3],
  ['pg-1', 'Cluster/pg', 4],
  ['pg-2', 'Cluster/pg', 4],
  ['gizmo-x', 'Gizmo/pg', 5],
  ['once-a', 'Job/once', 6],
  ['ci-x7k2m-a', 'Job/ci-x7k2m', 7],
  ['ci-q9wzt-a', 'Job/ci-q9wzt', 7],
  ['debug', undefined, 8],
  ['runner-b4n6p', undefined, 9],
  ['runner-zz2c8', undefined, 9],
  ['etcd-node-1', 'Node/node-1', 10],
  ['kube-apiserver-node-1', 'Node/node-1', 11],
];

const requests = { cpu: 1, memory: Gi };
const app = (changes) => ({ cpu: 0.2, memory: 200 * Mi, requests, ...changes });

export function cases(end) {
  const lastDay = { from: end - DAY, to: end };
  const nineDays = { from: end - 9 * DAY, to: end, every: 2 * MINUTE };
  const web = (namespace, container, changes) =>
    pod({
      namespace,
      name: 'web-r1-a',
      owner: 'Deployment/web',
      containers: [container].flat(),
      ...lastDay,
      ...changes,
    });
  const context = { end, lastDay, nineDays, web };
  return distinct(
    relabel(
      [
        duplicates(context),
        membership(context),
        lifetimes(context),
        scrapes(context),
        badSamples(context),
        incidents(context),
        addOns(context),
      ],
      { cluster: 'main' },
    ),
    relabel(web('single', app({ memory: 4 * Gi })), { cluster: 'Other "Cluster"' }),
  );
}

function duplicates({ lastDay, web }) {
  const pair = (namespace) => [web(namespace, app()), web(namespace, app({ memory: 600 * Mi }), { name: 'web-r1-b' })];
  const ofPod = { job: 'cadvisor', namespace: 'pause', pod: 'web-r1-a' };
  const cores = ['cpu00', 'cpu01'].map((cpu) =>
    counter(
      'container_cpu_usage_seconds_total',
      { namespace: 'per-core', pod: 'web-r1-a', container: 'app', cpu },
      lastDay,
      0.1,
    ),
  );
  const asExported = ({ job, namespace, pod, container }) =>
    job === 'kube-state-metrics' && {
      ...{ namespace: 'single', pod: 'kube-state-metrics-0', container: 'exporter' },
      ...{ exported_namespace: namespace, exported_pod: pod, exported_container: container },
    };
  return [
    pair('single'),
    pair('doubled'),
    relabel(pair('doubled'), { job: 'second-scraper' }),
    relabel(pair('exported'), asExported),
    web('pause', app({ memory: 300 * Mi })),
    metric('container_memory_working_set_bytes', { ...ofPod, container: 'POD' }, lastDay, Mi),
    metric('container_memory_working_set_bytes', ofPod, lastDay, 301 * Mi),
    counter('container_cpu_usage_seconds_total', ofPod, lastDay, 0.21),
    web('per-core', app({ cpu: undefined })),
    cores,
  ];
}

function membership({ end, lastDay, web }) {
  const owned = (namespace, name, owner, changes) =>
    pod({ namespace, name, owner, containers: [app()], ...lastDay, ...changes });
  const handover = end - 5.5 * HOUR;
  return [
    owned('prefix', 'api-r1-a', 'Deployment/api', { containers: [app({ memory: 100 * Mi })] }),
    owned('prefix', 'api-worker-r1-a', 'Deployment/api-worker', { containers: [app({ memory: 2 * Gi })] }),
    owned('kinds', 'db-r1-a', 'Deployment/db', { containers: [app({ memory: 100 * Mi })] }),
    owned('kinds', 'db-0', 'StatefulSet/db', { containers: [app({ memory: 400 * Mi })] }),
    owned('kinds', 'db-x', 'DaemonSet/db'),
    owned('reused', 'db-0', 'Database/db', { to: handover, containers: [app({ memory: 2 * Gi })] }),
    owned('reused', 'db-0', 'StatefulSet/db', { from: handover + MINUTE }),
    ...ANY_OWNER.map(([name, owner, cpu]) =>
      owned('foreign', name, owner, { containers: [app({ requests: { cpu, memory: cpu * Gi } })] }),
    ),
    metric(
      'container_memory_working_set_bytes',
      { namespace: 'foreign', pod: 'unlisted', container: 'app' },
      lastDay,
      Mi,
    ),
    web('second-owner', app()),
    metric(
      'kube_pod_owner',
      {
        namespace: 'second-owner',
        pod: 'web-r1-a',
        owner_kind: 'PodGroup',
        owner_name: 'g',
        owner_is_controller: 'false',
      },
      lastDay,
    ),
  ];
}

function lifetimes({ end, web }) {
  const rollout = end - 20 * MINUTE;
  const before = [
    app({ memory: 800 * Mi, requests: { cpu: 4, memory: 4 * Gi }, limits: { cpu: 4 } }),
    app({ name: 'removed' }),
  ];
  const stateful = { namespace: 'same-name', name: 'db-0', owner: 'StatefulSet/db' };
  const restart = end - 12 * HOUR;
  const isCadvisor = ({ labels }) => labels.job === 'cadvisor';
  const outage = (time) => time > end - 18 * HOUR && time <= end - 6 * HOUR;
  const interrupted = (series) => ({ ...series, valueAt: (time) => (outage(time) ? undefined : series.valueAt(time)) });
  return [
    web('template', before, { name: 'web-r0-a', revision: 'r0', to: rollout }),
    web('template', app(), { from: rollout + MINUTE }),
    pod({ ...stateful, containers: before, from: end - DAY, to: rollout }),
    pod({ ...stateful, containers: [app()], from: rollout + MINUTE, to: end }),
    web('restarted', app(), { to: restart }),
    web('restarted', app(), { from: restart + MINUTE }),
    web('gap', app()).map(interrupted),
    web('owner-outage', app({ memory: (time) => (time === restart ? 600 : 200) * Mi })).map((one) =>
      isCadvisor(one) ? one : interrupted(one),
    ),
    web('gone', app(), { from: end - 3 * DAY, to: end - 2 * DAY }),
    web('young', app()),
    web('young', app({ name: 'added', cpu: 0.01, memory: 20 * Mi, limits: { memory: Gi } }), {
      from: end - 10 * MINUTE,
    }).slice(2),
    web('init', [
      app(),
      app({ name: 'proxy', init: true, memory: 40 * Mi }),
      { name: 'migrate', init: true, requests },
    ]),
  ];
}

function scrapes({ end, web }) {
  // Busy for the last two hours, which is over 5 % of the day.
  const varying = app({
    cpu: (time) => (time > end - 2 * HOUR ? 1 : 0.2),
    throttled: 0.3,
    limits: { cpu: 2 },
    requests: { cpu: 0.5 },
  });
  return [15, 60, 180, 300].flatMap((every) => [
    web(`every-${every}`, varying, { every }),
    web(`every-${every}-offset`, varying, { every, from: end - DAY + 7.3 }),
  ]);
}

function badSamples({ end, lastDay, web }) {
  const junk = [NaN, Infinity, -Infinity, STALE, -5];
  const sprinkled = (time) =>
    (end - time) % HOUR === 30 * MINUTE ? junk[Math.floor((end - time) / HOUR) % junk.length] : 200 * Mi;
  const labels = (namespace) => ({ namespace, pod: 'web-r1-a', container: 'app' });
  return [
    web('some-junk', app({ memory: sprinkled })),
    web('only-junk', app({ cpu: undefined, memory: (time) => junk[(time / MINUTE) % 2] })),
    metric('container_cpu_usage_seconds_total', labels('only-junk'), lastDay, NaN),
    web('junk-memory', app({ memory: NaN, limits: { memory: 2 * Gi } })),
    web('quantities', app({ requests: { cpu: 0.5, memory: 0.2 * Gi }, limits: { cpu: NaN, memory: 129e7 } })),
  ];
}

function incidents({ end, nineDays, web }) {
  const limited = (changes) =>
    app({ memory: 30 * Mi, requests: { cpu: 1, memory: 100 * Mi }, limits: { memory: 100 * Mi }, ...changes });
  const since =
    (age, count = 1) =>
    (time) =>
      time >= end - age ? count : 0;
  const run = (namespace, hoursAgo, container) => {
    const from = end - hoursAgo * HOUR + 70;
    const name = `import-${hoursAgo}-a`;
    return pod({
      namespace,
      name,
      owner: 'CronJob/import',
      revision: `${hoursAgo}`,
      containers: [container],
      from,
      to: from + 15,
      every: 15,
    });
  };
  const terminated = (series) => ({
    ...series,
    labels: { ...series.labels, __name__: series.labels.__name__.replace('last_terminated', 'terminated') },
  });
  return [
    [2, 3, 4, 5].map((hours) => run('cron-oom', hours, limited({ restarts: 1, oomKilled: true }))),
    [2, 3, 4, 5].map((hours) => run('cron-never', hours, limited({ oomKilled: true })).map(terminated)),
    web('oom', limited({ restarts: since(3 * DAY), oomKilled: since(3 * DAY) }), nineDays),
    web('oom-counter', limited({ oomEvents: since(HOUR) })),
    web('oom-long-ago', limited({ restarts: since(8 * DAY, 5), oomKilled: since(8 * DAY) }), nineDays),
    web('oom-before-history', limited({ restarts: 40, oomKilled: true, oomEvents: 2 })),
    web('oom-at-start', limited(), { name: 'web-r0-a', revision: 'r0', to: end - 6 * HOUR }),
    web('oom-at-start', limited({ restarts: 1, oomKilled: true }), { from: end - 6 * HOUR }),
    web('restarts', limited({ restarts: (time) => 7 + since(5 * HOUR, 2)(time) })),
    web('restarts', limited({ restarts: since(2 * HOUR) }), { name: 'web-r1-b' }),
    web('two-restarts', limited({ restarts: since(5 * HOUR, 2) })),
    relabel(web('two-restarts', limited({ restarts: since(5 * HOUR, 2) })), { job: 'second-scraper' }),
  ];
}

function addOns({ end, lastDay, web }) {
  const scaler = { name: 'web', target: 70, max: 5, ...lastDay };
  const gpu = (UUID, utilization, used) => {
    const labels = {
      namespace: 'gpu-operator',
      pod: 'dcgm-0',
      exported_namespace: 'gpu',
      exported_pod: 'web-r1-a',
      UUID,
      modelName: 'NVIDIA A100-SXM4-40GB',
    };
    const values = { GPU_UTIL: utilization, FB_USED: used, FB_FREE: 40960 - used };
    return Object.entries(values).map(([name, value]) => metric(`DCGM_FI_DEV_${name}`, labels, lastDay, value));
  };
  const price = (name, node, value) => metric(`kerf_${name}_hourly_cost_usd`, { node }, lastDay, value);
  return [
    web('hpa', app()),
    autoscaler({ ...scaler, namespace: 'hpa', replicas: 1 }),
    web('hpa-at-max', app()),
    autoscaler({ ...scaler, namespace: 'hpa-at-max', replicas: (time) => (time === end - 7 * HOUR - MINUTE ? 5 : 1) }),
    web('hpa-deleted', app()),
    autoscaler({ ...scaler, namespace: 'hpa-deleted', replicas: 1, to: end - 3 * HOUR }),
    web('jvm', app({ image: 'eclipse-temurin:21-jre', limits: { memory: 2 * Gi } })),
    web('gpu', app({ requests: { ...requests, nvidia_com_gpu: 2 } }), { node: 'gpu-node' }),
    [gpu('GPU-1', 10, 4096), gpu('GPU-2', 30, 8192), relabel(gpu('GPU-2', 30, 8192), { job: 'second-scraper' })],
    [
      price('cpu_core', 'node-1', 0.03),
      price('cpu_core', 'gpu-node', 0.05),
      price('memory_gib', 'node-1', 0.005),
      price('gpu', 'gpu-node', 2),
    ],
  ];
}
