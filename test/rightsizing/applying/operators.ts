// The real CRDs of Argo Rollouts and CloudNativePG, and scripts that play their controllers.
import { sha256Of } from '../../../platform/adapters/digest.ts';
import { intermediate, PODS, resource, workloadResource } from '../../../platform/adapters/kubernetes/resources.ts';
import { isReady } from '../../../platform/domain/kubernetes/pods.ts';
import { eventually } from '../../support/programs.ts';
import { crdOfAnyFields, findSchema } from '../../support/schemas.ts';
import { manifestOf, workloadOf } from './manifests.ts';

export const ROLLOUTS = workloadResource('Rollout');
export const DEPLOYMENTS = workloadResource('Deployment');
export const CLUSTERS = resource('postgresql.cnpg.io/v1', 'Cluster', 'clusters');
const REPLICA_SETS = intermediate('ReplicaSet');

export async function installOperators(cluster) {
  for (const [name, kinds] of [
    ['argo-rollout.yaml', ROLLOUTS],
    ['cloudnative-pg-cluster.yaml', CLUSTERS],
  ]) {
    const file = findSchema(name);
    await (file ? cluster.kubectl(['apply', '--server-side', '-f', file]) : cluster.apply(crdOfAnyFields(name, kinds)));
    await eventually(() => cluster.client.list(kinds).catch(() => false));
  }
}

export const templateFor = (app, description) => manifestOf(app.namespace, workloadOf(description)).spec.template;

function ownedBy({ apiVersion, kind }, { metadata: { namespace, name, uid } }) {
  return { namespace, ownerReferences: [{ apiVersion, kind, name, uid, controller: true }] };
}

/** Makes a Rollout of two pods, with its own template or with `workloadRef`. */
export async function deployRollout(app, { description, lender } = {}) {
  const { client } = app.lab.cluster;
  const { namespace } = app;
  const metadata = { namespace, name: 'app' };
  const selector = { matchLabels: { app: 'app' } };
  const template = templateFor(app, description);
  if (lender) await client.create(DEPLOYMENTS, { metadata, spec: { replicas: 0, selector, template } });
  // Argo's own clients write an empty template beside a reference.
  const source = lender
    ? { workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'app' }, template: { metadata: {} } }
    : { template };
  const strategy = { canary: { steps: [{ setWeight: 50 }, { pause: {} }] } };
  await client.create(ROLLOUTS, { metadata, spec: { replicas: 2, selector, strategy, ...source } });
  const holder = () => client.get(lender ? DEPLOYMENTS : ROLLOUTS, metadata);

  let stableRS;
  /** Gives the newest template so many of the two pods, and the stable one the rest. */
  async function step(updated, status) {
    const [rollout, held] = [await app.object(), await holder()];
    const hash = sha256Of(JSON.stringify(held.spec.template)).slice(0, 8);
    if (updated === 2) stableRS = hash;
    const labels = { app: 'app', 'rollouts-pod-template-hash': hash };
    const sets = await client.list(REPLICA_SETS, { namespace, labelSelector: 'rollouts-pod-template-hash' });
    const replicasOf = (name) => (name === `app-${hash}` ? updated : name === `app-${stableRS}` ? 2 - updated : 0);
    for (const set of sets) {
      const body = { spec: { replicas: replicasOf(set.metadata.name) } };
      await client.patch(REPLICA_SETS, set.metadata, { type: 'merge', body });
    }
    if (!sets.some((set) => set.metadata.name === `app-${hash}`)) {
      await client.create(REPLICA_SETS, {
        metadata: { ...ownedBy(ROLLOUTS, rollout), name: `app-${hash}`, labels },
        spec: {
          replicas: updated,
          selector: { matchLabels: labels },
          template: { ...held.spec.template, metadata: { labels } },
        },
      });
    }
    const body = {
      status: {
        observedGeneration: String(rollout.metadata.generation),
        workloadObservedGeneration: lender ? String(held.metadata.generation) : undefined,
        currentPodHash: hash,
        stableRS,
        replicas: 2,
        updatedReplicas: updated,
        abort: null,
        ...status,
      },
    };
    await client.patch(ROLLOUTS, metadata, { type: 'merge', subresource: 'status', body });
    await app.until(async () => {
      const pods = (await app.pods()).filter(isReady);
      const fresh = pods.filter((pod) => pod.metadata.labels['rollouts-pod-template-hash'] === hash);
      return pods.length === 2 && fresh.length === updated;
    });
  }

  const argo = {
    holder,
    size: async () => (await holder()).spec.template.spec.containers[0].resources,
    pause: () => step(1, { phase: 'Paused' }),
    promote: () => step(2, { phase: 'Healthy' }),
    abort: () => step(0, { phase: 'Degraded', abort: true, message: 'RolloutAborted: the analysis failed' }),
    async release(image) {
      const body = [{ op: 'replace', path: '/spec/template/spec/containers/0/image', value: image }];
      await client.patch(lender ? DEPLOYMENTS : ROLLOUTS, metadata, { type: 'json', body });
    },
  };
  await argo.promote();
  return argo;
}

/** Makes a Cluster that owns its two pods directly, as CloudNativePG's does. */
export async function deployCluster(app) {
  const { client } = app.lab.cluster;
  const metadata = { namespace: app.namespace, name: 'app' };
  const cluster = await client.create(CLUSTERS, { metadata, spec: { instances: 2, storage: { size: '1Gi' } } });
  const {
    spec,
    metadata: { labels },
  } = templateFor(app);
  const podOf = (name) => ({ metadata: { ...ownedBy(CLUSTERS, cluster), name, labels }, spec });
  const operator = {
    podOf,
    addPod: (name) => client.create(PODS, podOf(name)),
    object: () => client.get(CLUSTERS, metadata),
  };
  for (const name of ['app-1', 'app-2']) await operator.addPod(name);
  await app.until(async () => (await app.pods()).filter(isReady).length === 2);
  return operator;
}
