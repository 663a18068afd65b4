import { ok } from '../support/api.ts';
import { once } from '../support/cleanup.ts';
import { autoscaler, HOUR, metric, Mi, MINUTE, pod, relabel } from '../support/exporters.ts';
import { eventually } from '../support/programs.ts';
import { startStore } from '../support/stores.ts';

export const reason = 'test';
export const ifMatch = (version) => ({ 'if-match': `"${version}"` });

export const NOW = Math.floor(Date.now() / 1000);
export const HISTORY = 10 * HOUR;
const LIFE = { from: NOW - HISTORY, to: NOW };

const NODE_LABELS = {
  label_node_kubernetes_io_instance_type: 'm5.large',
  label_eks_amazonaws_com_capacity_type: 'ON_DEMAND',
  label_topology_kubernetes_io_zone: 'eu-west-1a',
  label_topology_kubernetes_io_region: 'eu-west-1',
};
const DCGM = ['DCGM_FI_DEV_GPU_UTIL', 'DCGM_FI_DEV_FB_USED', 'DCGM_FI_DEV_FB_FREE'];

/** A cluster that has every series. Its one pod used 800Mi for a moment, eight hours ago, and else 200Mi. */
export function completeCluster(life = LIFE) {
  const container = {
    cpu: 0.2,
    memory: (time) => (Math.abs(time - (NOW - 8 * HOUR)) <= MINUTE ? 800 : 200) * Mi,
    requests: { cpu: 1, memory: 1024 * Mi, nvidia_com_gpu: 1 },
    limits: { cpu: 2 },
    throttled: 0,
    restarts: 1,
    oomEvents: 0,
  };
  return [
    ...pod({ namespace: 'shop', name: 'web-1', owner: 'Deployment/web', containers: [container], ...life }),
    ...autoscaler({ namespace: 'shop', name: 'other', target: 70, max: 5, replicas: 1, ...life }),
    metric('kube_node_labels', { node: 'node-1', ...NODE_LABELS }, life),
    metric('kube_node_status_allocatable', { node: 'node-1', resource: 'cpu' }, life, 2),
    metric('kube_node_status_allocatable', { node: 'node-1', resource: 'memory' }, life, 8192 * Mi),
    ...DCGM.map((name) => metric(name, { namespace: 'shop', pod: 'web-1', gpu: '0' }, life, 50)),
  ];
}

const without = (pattern) => completeCluster().filter(({ labels }) => !pattern.test(labels.__name__));
const changing = (pattern, change) =>
  relabel(completeCluster(), (labels) =>
    pattern.test(labels.__name__) ? (change.call?.(null, labels) ?? change) : {},
  );

/** By the value of the cluster label: its series, and the checks that must object to them. */
export const CASES = {
  good: [completeCluster(), []],
  'scraped-without-honor-labels': [
    changing(/^(kube|DCGM)_/, ({ namespace, pod }) => ({
      namespace: 'monitoring',
      pod: 'exporter',
      exported_namespace: namespace,
      exported_pod: pod,
    })),
    [],
  ],
  'no-cpu': [without(/cpu_usage/), ['metrics.cadvisor']],
  'no-container-label': [changing(/^container_(cpu_usage|memory)/, { container: '' }), ['metrics.cadvisor']],
  'no-replicaset-owner': [without(/replicaset_owner/), ['metrics.ksm-owners']],
  'no-requests': [without(/resource_requests/), ['metrics.ksm-resources']],
  stale: [completeCluster({ ...LIFE, to: NOW - 20 * MINUTE }), ['metrics.freshness']],
  'other-pod-names': [changing(/pod_owner/, { pod: 'web-2' }), ['metrics.owner-join']],
  slow: [completeCluster({ ...LIFE, every: 2 * MINUTE }), ['metrics.scrape-interval']],
  young: [completeCluster({ from: NOW - 10 * MINUTE, to: NOW }), ['metrics.history']],
  'no-cfs': [without(/cfs/), ['metrics.throttling']],
  'no-oom': [without(/oom/), ['metrics.restarts-oom']],
  'no-hpa-target': [without(/spec_target_metric/), ['metrics.hpa']],
  'no-zone': [changing(/node_labels/, { label_topology_kubernetes_io_zone: '' }), ['metrics.node-labels']],
  'no-allocatable': [without(/allocatable/), ['metrics.node-allocatable']],
  'no-dcgm': [without(/FB_FREE/), ['metrics.dcgm']],
  'dcgm-without-pods': [changing(/DCGM/, { pod: '', namespace: '' }), ['metrics.dcgm']],
};

export const ALL_SERIES = Object.entries(CASES).flatMap(([cluster, [series]]) => relabel(series, { cluster }));

export const sharedStore = once(() => startStore('prometheus', ALL_SERIES));

export function bindingTo(value, datasourceId = 'local') {
  return { datasourceId, clusterLabel: 'cluster', clusterLabelValue: value };
}

let count = 0;

export function addDatasource(hub, url, fields) {
  return ok(
    hub.api.createDatasource({ body: { name: `store-${++count}`, type: 'prometheus', url, reason, ...fields } }),
  );
}

/** Registers a cluster and waits for its first run and its first checks. */
export async function addCluster(hub, metrics) {
  const name = `cluster-${++count}`;
  const { agentToken } = await ok(hub.api.createCluster({ body: { name, environment: 'non-prod', metrics, reason } }));
  const path = { cluster: name };
  const readiness = () => ok(hub.api.getClusterReadiness({ path }));
  const check = async (id) => (await readiness()).checks.find((one) => one.id === id);
  await hub.settled();
  await eventually(async () => (await check('datasource.reachable')).status !== 'unknown');
  return { name, path, readiness, check, agent: hub.as(agentToken.value), workloadId: `${name}/shop/Deployment/web` };
}

export async function removeCluster(hub, { path }) {
  const { version } = await ok(hub.api.getClusterAdmin({ path }));
  await ok(hub.api.deleteCluster({ path, headers: ifMatch(version), body: { reason } }));
}

/** Sets the same fields in every profile. */
export async function changeRecommender(hub, { profile, ...fields }) {
  const { version, value } = await ok(hub.api.getRecommenderSettings());
  const profiles = value.profiles.map((one) => ({ ...one, ...profile }));
  return hub.api.putRecommenderSettings({
    headers: ifMatch(version),
    body: { value: { ...value, profiles, ...fields }, reason },
  });
}
