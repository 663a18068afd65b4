// Endpoints may not be on loopback, so this runs in a network namespace of its own, which has one more address and no
// way out. It prints what `allot report` did in each situation.
import { cleanUp } from '../../../support/cleanup.ts';
import { allot } from '../../../support/cli.ts';
import { startCluster } from '../../../support/cluster.ts';
import { autoscaler, distinct, Gi, HOUR, Mi, pod, recentStep } from '../../../support/exporters.ts';
import { eventually, mustRun } from '../../../support/programs.ts';
import { startStore } from '../../../support/stores.ts';

const POD_IP = '10.99.0.1';
const life = { from: recentStep() - 3 * HOUR, to: recentStep() };
const app = { cpu: 0.2, memory: 200 * Mi, requests: { cpu: 1, memory: 4 * Gi } };
const JAVA = { name: 'app', image: 'example.test/app:1', env: [{ name: 'JAVA_OPTS', value: '-Xmx2g' }] };

const SERIES = distinct(
  ...[
    ['shop', 'Deployment/web'],
    ['shop', 'Deployment/orders'],
    ['data', 'StrimziPodSet/kafka'],
  ].map(([namespace, owner]) =>
    pod({ namespace, name: `${owner.split('/')[1]}-0`, owner, containers: [app], ...life }),
  ),
  autoscaler({ namespace: 'shop', name: 'frontend', max: 5, replicas: 1, ...life }).filter(({ labels }) =>
    labels.__name__.endsWith('max_replicas'),
  ),
);

const object = (apiVersion, kind, id, { metadata, ...rest }) => {
  const [namespace, name] = id.split('/');
  return { apiVersion, kind, metadata: { namespace, name, ...metadata }, ...rest };
};
const deployment = (id, container) =>
  object('apps/v1', 'Deployment', id, {
    spec: {
      selector: { matchLabels: { app: 'x' } },
      template: { metadata: { labels: { app: 'x' } }, spec: { containers: [container] } },
    },
  });
const service = (id, labels, port = 9090) =>
  object('v1', 'Service', id, { spec: { clusterIP: 'None', ports: [{ name: 'web', port }] }, metadata: { labels } });
const grant = (namespace, resources, verbs) => {
  const [rbac, name] = ['rbac.authorization.k8s.io', 'developer'];
  return [
    object(`${rbac}/v1`, 'Role', `${namespace}/${name}`, { rules: [{ apiGroups: ['*'], resources, verbs }] }),
    object(`${rbac}/v1`, 'RoleBinding', `${namespace}/${name}`, {
      roleRef: { apiGroup: rbac, kind: 'Role', name },
      subjects: [{ kind: 'ServiceAccount', namespace: 'shop', name: 'default' }],
    }),
  ];
};

async function play() {
  await mustRun('sh', ['-c', `ip link set lo up && ip address add ${POD_IP}/32 dev lo`]);
  const [cluster, store] = await Promise.all([
    startCluster({ controllers: false }),
    startStore('prometheus', SERIES, [], { host: POD_IP }),
  ]);
  const { client } = cluster;
  const report = (kubeconfig, ...flags) => allot(['report', ...flags], { env: { KUBECONFIG: kubeconfig } });
  const withoutStore = await report(cluster.kubeconfig);

  for (const namespace of ['shop', 'data', 'monitoring']) await cluster.newNamespace(namespace);
  const owner = {
    apiVersion: 'core.strimzi.io/v1beta2',
    kind: 'StrimziPodSet',
    name: 'kafka',
    uid: 'a',
    controller: true,
  };
  const address = { ip: POD_IP, targetRef: { kind: 'Pod', namespace: 'monitoring', name: 'prometheus-0' } };
  await cluster.apply(
    deployment('shop/web', { name: 'app', image: 'example.test/app:1' }),
    deployment('shop/orders', JAVA),
    object('v1', 'Pod', 'data/kafka-0', { spec: { containers: [JAVA] }, metadata: { ownerReferences: [owner] } }),
    object('autoscaling/v2', 'HorizontalPodAutoscaler', 'shop/frontend-hpa', {
      spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 5 },
    }),
    // It is preferred, and has no pod.
    service('monitoring/thanos-query', { 'app.kubernetes.io/name': 'thanos-query' }),
    service('monitoring/prometheus-operated', { 'operated-prometheus': 'true' }),
    object('v1', 'Pod', 'monitoring/prometheus-0', { spec: { containers: [{ name: 'app', image: 'prometheus' }] } }),
    object('v1', 'Endpoints', 'monitoring/prometheus-operated', {
      subsets: [{ addresses: [address], ports: [{ name: 'web', port: Number(new URL(store.url).port) }] }],
    }),
    ...grant('shop', ['deployments', 'horizontalpodautoscalers', 'pods', 'services'], ['get', 'list']),
  );
  await client.request('PATCH', '/api/v1/namespaces/monitoring/pods/prometheus-0/status', {
    body: { status: { podIP: POD_IP, podIPs: [{ ip: POD_IP }] } },
    contentType: 'application/merge-patch+json',
  });
  await eventually(() => client.text('/api/v1/namespaces/monitoring/services/prometheus-operated:9090/proxy/-/ready'));

  const developer = await cluster.kubeconfigFor('shop', 'default');
  const withoutRight = await report(developer, '--prometheus-service', 'monitoring/prometheus-operated:9090');
  await cluster.apply(...grant('monitoring', ['services', 'services/proxy'], ['get', 'list']));
  const [asAdmin, asDeveloper] = await Promise.all([
    report(cluster.kubeconfig),
    report('absent', '--kubeconfig', developer, '--context', 'test', '--format', 'json'),
  ]);
  return { withoutStore, withoutRight, asAdmin, asDeveloper };
}

try {
  console.log(JSON.stringify(await play()));
} finally {
  await cleanUp();
}
