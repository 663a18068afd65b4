import { pino } from 'pino';
import { parse, stringify } from 'yaml';
import { hasStatus } from '../../../platform/adapters/kubernetes/client.ts';
import { Informer, keyOf, nameOf } from '../../../platform/adapters/kubernetes/informer.ts';
import { PODS, resource, SECRETS } from '../../../platform/adapters/kubernetes/resources.ts';
import { Controller } from '../../../platform/agent/controller.ts';
import { isRunning } from '../../../platform/domain/kubernetes/pods.ts';
import { atTheEnd } from '../../support/cleanup.ts';

export const CLAIMS = resource('v1', 'PersistentVolumeClaim', 'persistentvolumeclaims');
const VOLUMES = resource('v1', 'PersistentVolume', 'persistentvolumes');

export function kubeconfigNaming(server, token = 'generated-for-tests') {
  return stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'kubernetes', cluster: { server } }],
    users: [{ name: 'admin', user: { token } }],
    contexts: [{ name: 'admin@kubernetes', context: { cluster: 'kubernetes', user: 'admin' } }],
    'current-context': 'admin@kubernetes',
  });
}

/** Gives each claim a volume, and writes the kubeconfig once for each control-plane pod that runs, as vCluster does. */
export async function startStandInVcluster(client) {
  const log = pino({ level: 'error' }, process.stderr);
  const stopping = new AbortController();

  const provide = async ({ metadata: { namespace, name, uid }, spec }) => {
    await client.create(VOLUMES, {
      metadata: { name: `pvc-${uid}` },
      spec: {
        capacity: spec.resources.requests,
        accessModes: spec.accessModes,
        hostPath: { path: '/nonexistent' },
        claimRef: { namespace, name, uid },
      },
    });
  };

  const exportKubeconfig = async ({ metadata: { namespace, labels } }) => {
    const config = await client.get(SECRETS, { namespace, name: `vc-config-${labels.release}` });
    if (!config) return;
    const { server } = parse(atob(config.data['config.yaml'])).exportKubeConfig;
    const metadata = { namespace, name: `vc-${labels.release}` };
    const data = { config: btoa(kubeconfigNaming(server, `token-of-${labels.release}`)) };
    const body = { apiVersion: 'v1', kind: 'Secret', metadata, data };
    await client.patch(SECRETS, metadata, { type: 'apply', force: true, body });
  };

  const onceForEach = async (informer, isDue, act) => {
    const served = new Set();
    const controller = new Controller({
      name: 'stand-in-vcluster',
      workers: 4,
      log,
      async reconcile(key) {
        const object = informer.get(nameOf(key));
        if (!object || object.metadata.deletionTimestamp || served.has(object.metadata.uid) || !isDue(object))
          return { kind: 'done' };
        // Tests delete namespaces at any moment.
        await act(object).catch((error) => hasStatus(error, 403, 404, 409) || Promise.reject(error));
        served.add(object.metadata.uid);
        return { kind: 'done' };
      },
    });
    informer.onChange((object) => object && controller.enqueue(keyOf(object.metadata)));
    await informer.start(stopping.signal);
    void controller.run(stopping.signal);
  };

  atTheEnd(() => stopping.abort());
  await onceForEach(new Informer(client, CLAIMS, { log }), ({ spec }) => !spec.volumeName, provide);
  await onceForEach(new Informer(client, PODS, { log, labelSelector: 'app=vcluster' }), isRunning, exportKubeconfig);
}
