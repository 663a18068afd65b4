// Generates what cAdvisor and kube-state-metrics would export for some pods.

export const Mi = 2 ** 20;
export const Gi = 2 ** 30;
export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 86400;

/** A multiple of five minutes that every store has stopped hiding as too fresh. */
export function recentStep() {
  return Math.floor(Date.now() / 1000 / 300) * 300 - 300;
}

const INTERMEDIATES = {
  Deployment: { kind: 'ReplicaSet', metric: 'kube_replicaset_owner', label: 'replicaset' },
  Rollout: { kind: 'ReplicaSet', metric: 'kube_replicaset_owner', label: 'replicaset' },
  DeploymentConfig: {
    kind: 'ReplicationController',
    metric: 'kube_replicationcontroller_owner',
    label: 'replicationcontroller',
  },
  CronJob: { kind: 'Job', metric: 'kube_job_owner', label: 'job_name' },
};

const asFunction = (value) => (typeof value === 'function' ? value : () => value);

/** `life` is `{ from, to, every }`, and `value` a number or a function of time. Undefined is no sample. */
export function metric(name, labels, { from, to, every = MINUTE }, value = 1) {
  return { labels: { __name__: name, ...labels }, from, to, every, valueAt: asFunction(value) };
}

/** A counter that starts from zero and, at each sample, has risen by `perSecond` since the one before. */
export function counter(name, labels, life, perSecond) {
  const { from, every = MINUTE } = life;
  if (typeof perSecond === 'number') return metric(name, labels, life, (time) => perSecond * (time - from));
  const totals = [0];
  return metric(name, labels, life, (time) => {
    const index = Math.round((time - from) / every);
    while (totals.length <= index) totals.push(totals.at(-1) + (perSecond(from + totals.length * every) ?? 0) * every);
    return perSecond(time) === undefined ? undefined : totals[index];
  });
}

/**
 * `owner` is `Kind/name`. A container has `cpu` in cores and `memory` in bytes, and may have `name`, `init`, `image`,
 * `restartPolicy`, `requests`, `limits`, `throttled`, `restarts`, `oomKilled` and `oomEvents`.
 */
export function pod({ namespace, name, owner, revision = 'r1', node = 'node-1', containers, ...life }) {
  const [kind, ownerName] = owner?.split('/') ?? ['<none>', '<none>'];
  const via = INTERMEDIATES[kind];
  const owners = (name, labels, owner_kind, owner_name) =>
    metric(
      name,
      { job: 'kube-state-metrics', namespace, ...labels, owner_kind, owner_name, owner_is_controller: 'true' },
      life,
    );
  return [
    owners('kube_pod_owner', { pod: name }, via?.kind ?? kind, via ? `${ownerName}-${revision}` : ownerName),
    ...(via ? [owners(via.metric, { [via.label]: `${ownerName}-${revision}` }, kind, ownerName)] : []),
    ...containers.flatMap((container) => {
      const labels = { namespace, pod: name, container: container.name ?? 'app' };
      return [
        ...cadvisor(container, { job: 'cadvisor', id: `/${name}/${life.from}`, ...labels }, life),
        ...kubeStateMetrics(container, { job: 'kube-state-metrics', ...labels }, { ...life, node }),
      ];
    }),
  ];
}

function cadvisor({ cpu, memory, throttled, oomEvents }, labels, life) {
  return [
    cpu !== undefined && counter('container_cpu_usage_seconds_total', labels, life, cpu),
    memory !== undefined && metric('container_memory_working_set_bytes', labels, life, memory),
    throttled !== undefined && counter('container_cpu_cfs_periods_total', labels, life, 10),
    throttled !== undefined &&
      counter('container_cpu_cfs_throttled_periods_total', labels, life, (time) => 10 * asFunction(throttled)(time)),
    oomEvents !== undefined && metric('container_oom_events_total', labels, life, oomEvents),
  ].filter(Boolean);
}

function kubeStateMetrics(container, labels, { node, ...life }) {
  const { init, restartPolicy, image = 'example.test/app:1', restarts = 0, oomKilled } = container;
  const prefix = init ? 'kube_pod_init_container' : 'kube_pod_container';
  const declared = (field) =>
    Object.entries(container[field] ?? {}).map(([resource, value]) =>
      metric(`${prefix}_resource_${field}`, { ...labels, node, resource }, life, value),
    );
  const reason = (time) => (asFunction(oomKilled)(time) ? 1 : undefined);
  return [
    metric(`${prefix}_info`, { ...labels, image, restart_policy: restartPolicy }, life),
    ...declared('requests'),
    ...declared('limits'),
    metric(`${prefix}_status_restarts_total`, labels, life, restarts),
    ...(oomKilled
      ? [metric(`${prefix}_status_last_terminated_reason`, { ...labels, reason: 'OOMKilled' }, life, reason)]
      : []),
  ];
}

export function autoscaler({ namespace, name, target, max, replicas, ...life }) {
  const labels = { job: 'kube-state-metrics', namespace, horizontalpodautoscaler: `${name}-hpa` };
  const of = (suffix, extra, value) =>
    metric(`kube_horizontalpodautoscaler_${suffix}`, { ...labels, ...extra }, life, value);
  return [
    of('info', { scaletargetref_kind: 'Deployment', scaletargetref_name: name }),
    of('spec_target_metric', { metric_name: 'cpu', metric_target_type: 'utilization' }, target),
    of('spec_min_replicas', {}, 1),
    of('spec_max_replicas', {}, max),
    of('status_current_replicas', {}, replicas),
  ];
}

export function node({ name, cpu, memory, ...life }) {
  return Object.entries({ cpu, memory }).map(([resource, value]) =>
    metric('kube_node_status_allocatable', { job: 'kube-state-metrics', node: name, resource }, life, value),
  );
}

/** Pods of one ReplicaSet each export its owner series, which a store takes only once. */
export function distinct(...series) {
  const byLabels = new Map();
  for (const one of series.flat(Infinity)) {
    const key = JSON.stringify(one.labels);
    const known = byLabels.get(key);
    if (known && one.labels.owner_kind && !one.labels.pod)
      Object.assign(known, { from: Math.min(known.from, one.from), to: Math.max(known.to, one.to) });
    else byLabels.set(known ? Symbol() : key, { ...one });
  }
  return [...byLabels.values()];
}

/** A copy of each series with other labels. */
export function relabel(series, change) {
  return series.flat(Infinity).map((one) => ({ ...one, labels: { ...one.labels, ...asFunction(change)(one.labels) } }));
}
