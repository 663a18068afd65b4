// A generated fleet, with the objects that Kubernetes' own controllers would have made for it.
import pLimit from 'p-limit';
import { objectPath } from '../platform/adapters/kubernetes/paths.ts';
import { intermediate, PODS, workloadResource } from '../platform/adapters/kubernetes/resources.ts';
import { manifestOf, seriesOf, workloadOf } from '../test/rightsizing/applying/manifests.ts';
import { Mi } from '../test/support/exporters.ts';
import { startStandInNode } from '../test/support/stand-in-node.ts';

export const REPLICAS = 5;
export const NAMESPACES = Array.from({ length: 20 }, (_, index) => `team-${index}`);
const DEPLOYMENTS_EACH = 50;
const NODES = Array.from({ length: 100 }, (_, index) => `node-${index}`);
const REVISION = '7d9c6b5f48';

export const FLEET = NAMESPACES.flatMap((namespace) =>
  Array.from({ length: DEPLOYMENTS_EACH }, (_, index) => ({ namespace, workload: serviceOf(`service-${index}`) })),
);

function serviceOf(name) {
  const app = {
    image: `registry.example.test/shop/${name}:1.42.7`,
    args: ['--config=/etc/app/config.yaml', '--port=8080'],
    ports: [{ name: 'http', containerPort: 8080 }],
    env: [
      { name: 'SERVICE_NAME', value: name },
      { name: 'LOG_LEVEL', value: 'info' },
      { name: 'OTEL_EXPORTER_OTLP_ENDPOINT', value: 'http://collector.example.test:4317' },
      { name: 'POD_NAME', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
      { name: 'DATABASE_URL', valueFrom: { secretKeyRef: { name, key: 'database-url' } } },
    ],
    readinessProbe: { httpGet: { path: '/readyz', port: 'http' } },
    livenessProbe: { httpGet: { path: '/healthz', port: 'http' } },
    volumeMounts: [
      { name: 'config', mountPath: '/etc/app' },
      { name: 'scratch', mountPath: '/tmp' },
    ],
  };
  const sidecar = {
    name: 'proxy',
    image: 'registry.example.test/mesh/proxy:2.9.1',
    restartPolicy: 'Always',
    env: [{ name: 'UPSTREAM_PORT', value: '8080' }],
    resources: { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '128Mi' } },
    usage: { cpu: 0.05, memory: 64 * Mi },
  };
  const volumes = [
    { name: 'config', configMap: { name } },
    { name: 'scratch', emptyDir: {} },
  ];
  return workloadOf({ name, replicas: REPLICAS, containers: [app, sidecar], podSpec: { volumes } });
}

export function historyOfFleet() {
  return FLEET.flatMap(({ namespace, workload }) => seriesOf(namespace, workload));
}

/** For a cluster without controllers. A stand-in for the kubelets reports on the pods and carries out resizes. */
export async function deployFleet(cluster) {
  cluster.node = await startStandInNode(cluster.client);
  for (const name of NODES) await cluster.node.add(name);
  for (const namespace of NAMESPACES) await cluster.newNamespace(namespace);
  await pLimit(8).map(FLEET, (member, index) => deploy(cluster.client, member, index));
}

async function deploy(client, { namespace, workload }, index) {
  const manifest = manifestOf(namespace, workload);
  const labels = {
    app: workload.name,
    team: namespace,
    'app.kubernetes.io/name': workload.name,
    'app.kubernetes.io/version': '1.42.7',
    'app.kubernetes.io/managed-by': 'Helm',
  };
  const annotations = { 'prometheus.io/scrape': 'true', 'prometheus.io/port': '8080' };
  manifest.metadata.labels = labels;
  manifest.spec.template.metadata = { labels, annotations };
  const deployment = await client.create(workloadResource('Deployment'), manifest);

  const { selector, template } = deployment.spec;
  const ownedBy = ({ apiVersion, kind, metadata: { name, uid } }, suffix) => ({
    namespace,
    name: `${name}-${suffix}`,
    labels: { ...labels, 'pod-template-hash': REVISION },
    annotations,
    ownerReferences: [{ apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }],
  });
  const replicaSet = await client.create(intermediate('ReplicaSet'), {
    metadata: ownedBy(deployment, REVISION),
    spec: { replicas: REPLICAS, selector, template },
  });
  for (let replica = 0; replica < REPLICAS; replica++) {
    const nodeName = NODES[(index * REPLICAS + replica) % NODES.length];
    await client.create(PODS, { metadata: ownedBy(replicaSet, replica), spec: { ...template.spec, nodeName } });
  }

  const counts = ['replicas', 'updatedReplicas', 'readyReplicas', 'availableReplicas'].map((name) => [name, REPLICAS]);
  await client.request('PUT', objectPath(workloadResource('Deployment'), deployment.metadata, 'status'), {
    body: { ...deployment, status: { observedGeneration: 1, ...Object.fromEntries(counts) } },
  });
}
