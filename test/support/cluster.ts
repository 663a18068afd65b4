import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { connect } from '../../platform/adapters/kubernetes/connect.ts';
import { NAMESPACES, resource } from '../../platform/adapters/kubernetes/resources.ts';
import { atTheEnd, once, scratchFolder } from './cleanup.ts';
import { prepareControlPlane, writeKubeconfig } from './cluster-programs.ts';
import { CONTROL_PLANE, eventually, findProgram, GO_TUNING, mustRun, needs, ROOT } from './programs.ts';
import { startStandInNode } from './stand-in-node.ts';

const SERVICE_ACCOUNTS = resource('v1', 'ServiceAccount', 'serviceaccounts');
const CRDS = resource('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'customresourcedefinitions');

/** Inside a `describe`. */
export function needsCluster() {
  needs(...CONTROL_PLANE, 'openssl');
}

/** Suites share it, so each keeps to its own namespaces and removes the cluster-wide objects that it makes. */
export const sharedCluster = once(() => startCluster());

/**
 * A real control plane. `controllers: false` leaves out the controller-manager and the scheduler, and `node: false`
 * the stand-in for the kubelet.
 */
export async function startCluster({ controllers = true, node = controllers, apiServerFlags = {} } = {}) {
  const plane = await prepareControlPlane(apiServerFlags);
  const { kubeconfig, endpoint } = plane;
  const { client } = await connect({ kubeconfig });
  const kubectlFlags = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${scratchFolder()}`];

  const programs = { etcd: plane.startEtcd() };
  const startApiServer = async () => {
    programs.apiServer = plane.startApiServer();
    await eventually(
      () => client.text('/readyz'),
      () => `${programs.etcd.stderr.slice(-2000)}\n${programs.apiServer.stderr.slice(-4000)}`,
    );
  };
  const startControllers = () => {
    if (!controllers) return;
    programs.controllerManager = plane.startControllerManager();
    programs.scheduler = plane.startScheduler();
  };
  const defaultAccountIn = (namespace) =>
    eventually(
      () => client.get(SERVICE_ACCOUNTS, { namespace, name: 'default' }),
      () => programs.controllerManager.stderr.slice(-4000),
    );

  const cluster = {
    kubeconfig,
    client,
    /** The `cluster` entry of a kubeconfig, the admin's token and the API server's certificate. */
    endpoint,
    token: plane.token,
    certificate: plane.certificate,
    node: undefined,

    async kubectl(args, { input } = {}) {
      return (
        await mustRun(findProgram('kubectl'), [...kubectlFlags, ...args], {
          input,
          env: { ...process.env, ...GO_TUNING },
        })
      ).stdout;
    },

    apply(...objects) {
      const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects });
      return cluster.kubectl(['apply', '-f', '-'], { input });
    },

    async newNamespace(name = `test-${randomBytes(4).toString('hex')}`) {
      const body = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
      await client.request('PATCH', `/api/v1/namespaces/${name}?fieldManager=test`, {
        body,
        contentType: 'application/apply-patch+yaml',
      });
      if (controllers) await defaultAccountIn(name);
      else if (!(await client.get(SERVICE_ACCOUNTS, { namespace: name, name: 'default' })))
        await client.create(SERVICE_ACCOUNTS, { metadata: { namespace: name, name: 'default' } });
      return name;
    },

    installCrds: once(async () => {
      const applied = await cluster.kubectl(['apply', '-f', join(ROOT, 'crds'), '-o', 'name']);
      for (const line of applied.trim().split('\n')) {
        const { spec } = await client.get(CRDS, { name: line.split('/')[1] });
        const version = `/apis/${spec.group}/${spec.versions[0].name}`;
        await eventually(() => client.request('GET', `${version}/${spec.names.plural}`));
        await eventually(async () =>
          (await client.request('GET', version)).resources.some(({ name }) => name === spec.names.plural),
        );
      }
    }),

    async kubeconfigFor(namespace, serviceAccount) {
      const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${serviceAccount}/token`;
      const body = { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenRequest', spec: { expirationSeconds: 7200 } };
      const { status } = await client.request('POST', path, { body });
      return writeKubeconfig({ cluster: endpoint, user: { token: status.token }, namespace });
    },

    /** Kills it, runs `whileDown`, and waits until a new one is ready on the same port. */
    async restartApiServer(whileDown) {
      // Its clients are replaced too: having lost it, they would back off for a minute or more.
      const { apiServer, controllerManager, scheduler } = programs;
      await Promise.all([apiServer, controllerManager, scheduler].map((program) => program?.stop('SIGKILL')));
      await whileDown?.();
      await startApiServer();
      startControllers();
    },

    async stop() {
      await cluster.node?.stop();
      client.close();
      await Promise.all(Object.values(programs).map((program) => program.stop('SIGKILL')));
    },
  };

  await startApiServer();
  await eventually(() => client.get(NAMESPACES, { name: 'default' }));
  startControllers();
  if (node) cluster.node = await startStandInNode(client);
  atTheEnd(cluster.stop);
  if (controllers) await defaultAccountIn('default');
  return cluster;
}
