// What the plan needs to know beyond usage, as real clusters export it. facts.test.ts has the right results.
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
  node,
  pod,
  relabel,
} from '../../support/exporters.ts';

const app = (changes) => ({ cpu: 0.2, memory: 200 * Mi, requests: { cpu: 1, memory: Gi }, ...changes });
const isCadvisor = ({ labels }) => labels.job === 'cadvisor';
const ksm = (name, labels, life, value) => metric(name, { job: 'kube-state-metrics', ...labels }, life, value);

/** As a scrape without honor_labels stores them. */
function withoutHonorLabels(series, { replica = 0, container: own = 'exporter' } = {}) {
  const target = { namespace: 'monitoring', pod: `ksm-${replica}`, container: own, node: `exporter-node-${replica}` };
  return relabel(series, ({ job, namespace, pod, container, node }) => {
    const exported = { exported_namespace: namespace, exported_pod: pod, exported_container: container };
    return job === 'kube-state-metrics' && { ...target, ...exported, exported_node: node };
  });
}

/** `end` is on the hour. Each cluster has its own nodes. */
export function factCases(end) {
  const lastDay = { from: end - DAY, to: end };
  const web = (namespace, container, changes) =>
    pod({
      namespace,
      name: 'web-r1-a',
      owner: 'Deployment/web',
      containers: [container].flat(),
      ...lastDay,
      ...changes,
    });
  const context = { end, lastDay, web };
  const main = [declarations, kills, runs, existence, impossible].map((cases) => cases(context));
  const placed = distinct(placement(context));
  return distinct(
    relabel([main, node({ name: 'node-1', cpu: 8, memory: 32 * Gi, ...lastDay })], { cluster: 'main' }),
    relabel(placed, { cluster: 'nodes' }),
    relabel(
      [
        withoutHonorLabels(placed),
        withoutHonorLabels(
          placed.filter((one) => !isCadvisor(one)),
          { replica: 1 },
        ),
      ],
      {
        cluster: 'nodes-exported',
      },
    ),
    relabel(web('old', [app(), { name: 'migrate', init: true }]), { cluster: 'bare' }),
    relabel(outage(context), { cluster: 'outage' }),
  );
}

function declarations({ lastDay, web }) {
  const scaler = (namespace, name, targets, max = 5) => {
    const series = autoscaler({ namespace, name: 'web', target: 0, max, replicas: 1, ...lastDay });
    const [target] = series.splice(1, 1);
    const metrics = targets.map(([value, labels]) => ({ ...relabel([target], labels)[0], valueAt: () => value }));
    return relabel([series, metrics], { horizontalpodautoscaler: name });
  };
  const two = [app(), app({ name: 'logger' })];
  const byContainer = [
    [60, { container: 'app' }],
    [80, { container: 'logger' }],
  ];
  return [
    web('init', [
      app(),
      app({ name: 'proxy', init: true, restartPolicy: 'Always' }),
      { name: 'migrate', init: true, requests: { cpu: 2 }, limits: { memory: Gi } },
    ]),
    [web('hpa-containers', two), scaler('hpa-containers', 'web', byContainer)],
    web('hpa-exported', two),
    withoutHonorLabels(scaler('hpa-exported', 'web', [[70, {}], byContainer[1]]), { container: 'app' }),
    web('hpa-honored', two),
    relabel(scaler('hpa-honored', 'web', [[70, {}], byContainer[1]]), ({ container = 'app' }) => ({ container })),
    web('hpa-several', two),
    scaler('hpa-several', 'keda-web', [[30, { metric_name: 'queue', metric_target_type: 'average' }]], 20),
    scaler('hpa-several', 'web', [[70, { container: 'no-such-container' }]]),
    web('throttled', app({ throttled: 0.3, limits: { cpu: 2 } })),
    web('barely-throttled', app({ throttled: 0.05, limits: { cpu: 2 } })),
  ];
}

function placement({ end, lastDay, web }) {
  const daemon = (name, on, cpu, changes) =>
    pod({
      ...{ namespace: name, name: `${name}-${on}`, owner: `DaemonSet/${name}`, node: on, ...lastDay, ...changes },
      containers: [app({ requests: { cpu, memory: 256 * Mi } })],
    });
  const finished = { namespace: 'done', pod: 'web-r1-a' };
  const sidecar = app({ name: 'proxy', init: true, restartPolicy: 'Always', requests: { cpu: 0.2 } });
  return [
    node({ name: 'small', cpu: 2, memory: 4 * Gi, ...lastDay }),
    node({ name: 'large', cpu: 16, memory: 64 * Gi, ...lastDay }),
    node({ name: 'tiny', cpu: 1, memory: Gi, ...lastDay, to: end - 3 * HOUR }),
    node({ name: 'huge', cpu: 64, memory: 256 * Gi, ...lastDay, to: end - 3 * HOUR }),
    ['small', 'large'].map((on) => [daemon('logs', on, 0.1), daemon('dns', on, 0.3)]),
    daemon('logs', 'tiny', 0.1, { to: end - 3 * HOUR }),
    web('on-small', [app(), sidecar, { name: 'migrate', init: true, requests: { cpu: 0.5 } }], { node: 'small' }),
    web('moved', app(), { name: 'web-r1-b', node: 'huge', to: end - 3 * HOUR }),
    web('moved', app(), { node: 'large' }),
    web('pending', app(), { node: '' }),
    web('best-effort', app({ requests: {} })),
    ksm('kube_pod_info', { namespace: 'best-effort', pod: 'web-r1-a', node: 'small' }, lastDay),
    web('done', app(), { node: 'small' }),
    ksm('kube_pod_status_phase', { ...finished, phase: 'Succeeded' }, lastDay),
    ksm('kube_pod_status_phase', { namespace: 'on-small', pod: 'web-r1-a', phase: 'Failed' }, lastDay, 0),
  ];
}

function kills({ end, web }) {
  // Minutes after the start of the fifth hour before the end.
  const at = (minutes) => end - 5 * HOUR + minutes * MINUTE;
  const count =
    (...minutes) =>
    (time) =>
      minutes.filter((minute) => time >= at(minute)).length;
  const between =
    (from, to = Infinity) =>
    (time) =>
      time >= at(from) && time < at(to);
  const raisedAt = (minute) => ({ memory: (time) => (time < at(minute) ? 512 : 1024) * Mi });
  const killed = (minute, changes) =>
    app({ restarts: count(minute), oomKilled: between(minute), limits: { memory: 512 * Mi }, ...changes });
  const asCurrent = ({ __name__ }) => ({ __name__: __name__.replace('last_terminated', 'terminated') });
  const unseen = { cpu: undefined, memory: undefined };
  return [
    web('resized-after', killed(10, { limits: raisedAt(12) })),
    web('resized-before', killed(40, { limits: raisedAt(12) })),
    web('killed-again', killed(10, { limits: raisedAt(12), restarts: count(10, 130) })),
    web('other-cause', killed(10, { limits: raisedAt(12), restarts: count(10, 40, 130), oomKilled: between(10, 40) })),
    web(
      'other-cause-fast',
      killed(10, { limits: raisedAt(12), restarts: count(10, 40.5), oomKilled: between(10, 40.5) }),
      {
        every: 15,
      },
    ),
    web('backing-off', killed(58, { limits: raisedAt(60), restarts: count(63) })),
    web('crash-loop', killed(10, { limits: raisedAt(18), restarts: count(10, 15, 20) })),
    web('two-sources', killed(11, { limits: raisedAt(11), oomEvents: count(10) })),
    web('no-limit', killed(10, { limits: { memory: (time) => (time < at(12) ? undefined : Gi) } })),
    web('slow-scrapes', killed(10, { limits: raisedAt(20) }), { every: 5 * MINUTE }),
    web('rolled-out', killed(10), { name: 'web-r0-a', revision: 'r0', to: at(20) }),
    web('rolled-out', app({ limits: { memory: 2 * Gi } }), { from: at(5) }),
    web('never-scraped', killed(10, unseen)),
    web('init-killed', [app(), killed(10, { ...unseen, name: 'migrate', init: true })]),
    relabel(web('long-job', killed(10, { restarts: 0 })), asCurrent),
    web(
      'long-ago',
      killed(-10 * 24 * 60, { restarts: count(-10 * 24 * 60, 10), oomKilled: between(-10 * 24 * 60, 10) }),
      {
        from: end - 11 * DAY,
        every: 4 * MINUTE,
      },
    ),
  ];
}

/** A run of a CronJob that uses one core. `phase` is the wait for its first scrape. */
export function run({
  namespace,
  start,
  seconds = 60,
  every = 15,
  phase = 0,
  lingers = 0,
  timed,
  flat = 0,
  container,
}) {
  const name = `import-${start}-a`;
  const to = start + seconds;
  const life = { from: start + phase, to, every };
  const series = pod({
    ...{ namespace, name, owner: 'CronJob/import', revision: `${start}`, ...life },
    containers: [app({ cpu: 1, requests: { cpu: 2, memory: Gi }, ...container })],
  });
  const listed = { ...life, to: to + lingers };
  return [
    series.map((one) => {
      if (!isCadvisor(one)) return { ...one, ...listed };
      const isCpu = one.labels.__name__.includes('cpu');
      return { ...one, to: to + flat, valueAt: isCpu ? (time) => Math.min(time, to) - start : one.valueAt };
    }),
    timed ? ksm('kube_pod_start_time', { namespace, pod: name }, listed, start) : [],
    timed ? ksm('kube_pod_completion_time', { namespace, pod: name }, { ...listed, from: to }, to) : [],
  ];
}

export const RUNS = [15, 30, 60].flatMap((every) =>
  [
    { what: 'within a step', offset: 60 },
    { what: 'from the start of a step', offset: 0 },
    { what: 'across two steps', offset: 270 },
    ...(every < 60 ? [{ what: 'across two steps, scraped late', offset: 260, phase: 7 }] : []),
  ].flatMap((shape, index) =>
    [false, true].map((timed) => ({ ...shape, every, timed, namespace: `runs-${every}-${index}-${timed}` })),
  ),
);

function runs({ end, lastDay, web }) {
  const everyStep = ({ offset = 60, ...shape }) =>
    Array.from({ length: 24 }, (_, index) => run({ start: end - (index + 1) * 300 + offset, lingers: 900, ...shape }));
  const inGap = (time) => time > end - 18 * HOUR && time <= end - 6 * HOUR;
  const stateful = { namespace: 'nightly-stop', name: 'db-0', owner: 'StatefulSet/db', containers: [app()] };
  const interrupted = (one) => ({ ...one, valueAt: (time) => (inGap(time) ? undefined : one.valueAt(time)) });
  const starting = (start) => app({ cpu: (time) => (time <= start + 30 ? 4 : 0.2) });
  return [
    RUNS.map(everyStep),
    everyStep({ namespace: 'runs-flat', timed: true, flat: 600 }),
    everyStep({ namespace: 'runs-once-scraped', every: 60, phase: 20 }),
    everyStep({ namespace: 'runs-unseen', timed: true, seconds: 6, container: { cpu: undefined, memory: undefined } }),
    web('gap', app()).map(interrupted),
    pod({ ...stateful, namespace: 'stateful-gap', ...lastDay }).map(interrupted),
    pod({ ...stateful, ...lastDay, to: end - 18 * HOUR }),
    pod({ ...stateful, ...lastDay, from: end - 6 * HOUR + MINUTE }),
    [1, 2, 3].map((hours) => {
      const from = end - hours * HOUR - 30;
      return web('scaling', starting(from), { name: `web-r1-${hours}`, from, to: from + HOUR, every: 15 });
    }),
  ];
}

function existence({ end, web }) {
  const slowly = { every: 4 * MINUTE };
  const since = (days, to = end) => ({ from: end - days * DAY, to, ...slowly });
  const stopped = (hours) => ({ from: end - hours * HOUR - DAY, to: end - hours * HOUR, ...slowly });
  const object = (metric, namespace, labels, life) => ksm(`kube_${metric}`, { namespace, ...labels }, life);
  const owned = (namespace, kind, life) =>
    pod({ namespace, name: 'db-0', owner: `${kind}/db`, containers: [app()], ...life });
  const cron = (namespace, hoursAgo, changes) =>
    hoursAgo.map((hours, index) => {
      const container = { requests: { cpu: index === 0 ? 2 : 4 } };
      const start = end - hours * HOUR;
      return run({ namespace, start, seconds: 20 * MINUTE, every: MINUTE, container, ...changes?.(start) });
    });
  const weekly = [4 * 24, 11 * 24];
  const cronJob = (namespace, life) => object('cronjob_info', namespace, { cronjob: 'import' }, life);
  const replicaSet = { replicaset: 'web-r2', owner_kind: 'Deployment', owner_name: 'web' };
  return [
    [cron('weekly', weekly), cronJob('weekly', since(12))],
    cron('weekly-owners-only', weekly),
    cron('weekly-lingering', weekly, (start) => ({ lingers: end - start, every: 4 * MINUTE }))
      .flat(Infinity)
      .map((one) => ({ ...one, to: Math.min(one.to, end) })),
    [cron('weekly-deleted', weekly), cronJob('weekly-deleted', since(12, end - 2 * DAY))],
    cron('hourly-deleted', [20, 21, 22, 23]),
    cronJob('yearly', since(1)),
    web('zero', app(), stopped(72)),
    object('deployment_spec_replicas', 'zero', { deployment: 'web' }, since(4)),
    autoscaler({ namespace: 'zero', name: 'web', target: 70, max: 5, replicas: 0, ...since(4) }),
    web('zero-owners-only', app(), stopped(72)),
    object('replicaset_owner', 'zero-owners-only', replicaSet, since(4)),
    web('deleted', app(), stopped(20)),
    web('just-deleted', app(), stopped(0.5)),
    owned('stateful-zero', 'StatefulSet', stopped(30)),
    object('statefulset_replicas', 'stateful-zero', { statefulset: 'db' }, since(3)),
    owned('stateful-deleted', 'StatefulSet', stopped(2)),
    object('statefulset_replicas', 'stateful-deleted', { statefulset: 'db' }, stopped(2)),
    owned('stateful-unknown', 'StatefulSet', stopped(2)),
    owned('daemon-deleted', 'DaemonSet', stopped(20)),
    web('shard-down', app()).map((one) => (isCadvisor(one) ? one : { ...one, to: end - 3 * HOUR })),
  ];
}

function outage({ end, web }) {
  return [
    web('running', app(), { to: end - 5 * HOUR }),
    pod({
      ...{ namespace: 'logs', name: 'logs-a', owner: 'DaemonSet/logs', from: end - DAY, to: end - 5 * HOUR },
      containers: [app()],
    }),
    node({ name: 'node-1', cpu: 4, memory: 8 * Gi, from: end - DAY, to: end - 5 * HOUR }),
    web('deleted', app(), { to: end - 20 * HOUR }),
  ];
}

function impossible({ end, lastDay, web }) {
  const glitch = end - 3 * HOUR - 2 * MINUTE;
  const death = end - 12 * HOUR;
  const frozen = (time) => (time <= death ? 0.2 : 0);
  const dead = { job: 'cadvisor', namespace: 'dead-container', pod: 'web-r1-a', container: 'app', id: '/dead' };
  return [
    web(
      'glitch',
      app({ cpu: (time) => (time === glitch ? 1e5 : 0.2), memory: (time) => (time === glitch ? 4096 * Gi : Gi) }),
    ),
    web('glitch', app({ cpu: 0.1 }), { name: 'web-r1-b' }),
    web('dead-container', app(), { from: death + MINUTE }),
    counter('container_cpu_usage_seconds_total', dead, lastDay, frozen),
    metric('container_memory_working_set_bytes', dead, lastDay, 900 * Mi),
    web('dead-pod', app()),
    web('dead-pod', app({ cpu: frozen }), { name: 'web-r1-b' }).map((one) =>
      isCadvisor(one) ? one : { ...one, to: death },
    ),
    web('idle', app({ cpu: frozen })),
  ];
}
