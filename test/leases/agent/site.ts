// A real API server and hub, and the built agent under the roles that ship. Each test takes a namespace of its own.
import { join } from 'node:path';
import { expect } from 'chai';
import { LAB_RESOURCES, TOKEN_SECRETS } from '../../../modules/leases/adapters/custom-resources.ts';
import { LABS_TOPIC } from '../../../modules/leases/hub/labs.ts';
import { EVENTS, resource } from '../../../platform/adapters/kubernetes/resources.ts';
import { ok } from '../../support/api.ts';
import { once } from '../../support/cleanup.ts';
import { BUILT } from '../../support/cli.ts';
import { writeKubeconfig } from '../../support/cluster-programs.ts';
import { startClusterProxy } from '../../support/cluster-proxy.ts';
import { startCluster } from '../../support/cluster.ts';
import { newDataDir, startTestHub } from '../../support/hub.ts';
import { eventually, freePort, ROOT, start } from '../../support/programs.ts';
import { withGrpc } from '../support/grpc.ts';
import { newLab, playExporter } from '../support/labs.ts';

export const CLUSTER = 'bench';
export const FINALIZER = 'kerf.getkerf.dev/tell-hub';
export const ELECTIONS = resource('coordination.k8s.io/v1', 'Lease', 'leases');
export const MOCK = { board: 'mock' };
const BINDINGS = resource('rbac.authorization.k8s.io/v1', 'RoleBinding', 'rolebindings');

export const sharedSite = once(async () => {
  const [cluster, dataDir] = await Promise.all([startCluster({ controllers: false }), newDataDir()]);
  await cluster.installCrds();
  await cluster.kubectl([
    'apply',
    ...['rbac', 'leases'].flatMap((name) => ['-f', join(ROOT, `deploy/agent/${name}.yaml`)]),
  ]);
  const proxy = await startClusterProxy(cluster);
  const listen = async () => ({ host: '127.0.0.1', port: await freePort() });
  const config = { listen: await listen(), ...withGrpc({ listen: await listen() }) };

  const site = {
    cluster,
    proxy,
    dataDir,
    namespaces: [],

    async kubeconfigFor(namespace, account) {
      const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${account}/token`;
      const { status } = await cluster.client.request('POST', path, { body: { spec: { expirationSeconds: 7200 } } });
      return writeKubeconfig({ cluster: proxy.endpoint, user: { token: status.token }, namespace });
    },

    /** On the same addresses as before. */
    async startHub() {
      site.hub = await startTestHub({ dataDir: site.dataDir }, config);
    },

    async register() {
      const body = { name: CLUSTER, environment: 'prod', reason: 'test' };
      site.token = (await ok(site.hub.api.createCluster({ body }))).agentToken.value;
    },

    runAgent(args) {
      const env = { PATH: process.env.PATH, ALLOT_AGENT_TOKEN: site.token };
      const agent = start(process.execPath, [BUILT, 'agent', '--interval=200ms', ...args], { env });
      const lines = (text) => agent.stderr.split('\n').filter((line) => line.includes(text));
      const said = (text) =>
        eventually(
          () => lines(text)[0],
          () => `${text}\n${agent.stderr}`,
        );
      return Object.assign(agent, { lines, said });
    },

    hubFlags: () => [`--hub-url=${site.hub.url}`, `--cluster=${CLUSTER}`],

    async startAgent() {
      const kubeconfig = await site.kubeconfigFor('allot', 'allot-agent');
      site.agent = site.runAgent([
        ...site.hubFlags(),
        `--kubeconfig=${kubeconfig}`,
        '--controllers=leases',
        '--lease-duration=2m',
      ]);
      await site.agent.said('"leading"');
    },

    /** Without its Lease, the next agent need not wait. */
    async killAgent() {
      await site.agent.stop('SIGKILL');
      await cluster.client.delete(ELECTIONS, { namespace: 'allot', name: 'allot-agent-leases' });
    },
  };
  await site.startHub();
  await site.register();
  await site.startAgent();
  return site;
});

/** A namespace in the cluster, bound to it in the hub. `inHub` works through the hub's API. */
export async function newClusterLab({ bound = true, granted = true } = {}) {
  const site = await sharedSite();
  const { client } = site.cluster;
  const namespace = await site.cluster.newNamespace();
  const nameOf = (name) => ({ namespace, name });
  const explain = (what) => () => `${what}\n${site.agent.stderr.slice(-3000)}`;

  const lab = {
    site,
    namespace,
    get inHub() {
      return newLab(site.hub, namespace);
    },

    grant: () =>
      client.create(BINDINGS, {
        metadata: nameOf('allot-agent-leases'),
        roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'allot-agent-leases' },
        subjects: [{ kind: 'ServiceAccount', name: 'allot-agent', namespace: 'allot' }],
      }),

    async bind(spec = { cluster: CLUSTER }) {
      await lab.inHub.configure(spec);
      // The long poll would otherwise find it with its next regular look.
      for (const other of site.namespaces) site.hub.platform.hints.send(LABS_TOPIC, other);
      site.namespaces.push(namespace);
    },

    create: (kind, name, spec, metadata) =>
      client.create(LAB_RESOURCES[kind], { metadata: { ...nameOf(name), ...metadata }, spec }),
    get: (kind, name) => client.get(LAB_RESOURCES[kind], nameOf(name)),
    list: (kind) => client.list(LAB_RESOURCES[kind], { namespace }),
    patch: (kind, name, body, subresource) =>
      client.patch(LAB_RESOURCES[kind], nameOf(name), { type: 'merge', body, subresource }),
    delete: (kind, name) => client.delete(LAB_RESOURCES[kind], nameOf(name)),
    gone: (kind, name) => eventually(async () => !(await lab.get(kind, name)), explain(`${name} is still there`)),

    async until(kind, name, holds = () => true) {
      let last;
      await eventually(
        async () => (last = await lab.get(kind, name)) && holds(last),
        () => explain(`${holds}\n${JSON.stringify(last)}`)(),
      );
      return last;
    },

    secret: (name) => client.get(TOKEN_SECRETS, nameOf(name)),
    createSecret: (name, token, metadata) =>
      client.create(TOKEN_SECRETS, { metadata: { ...nameOf(name), ...metadata }, stringData: { token } }),
    deleteSecret: (name) => client.delete(TOKEN_SECRETS, nameOf(name)),
    token: (name, holds = () => true) =>
      eventually(
        async () => {
          const token = Buffer.from((await lab.secret(name)).data.token, 'base64').toString();
          return holds(token) && token;
        },
        explain(`the Secret ${name}`),
      ),

    warning: (name) =>
      eventually(
        async () =>
          (await client.list(EVENTS, { namespace })).find(({ involvedObject }) => involvedObject.name === name),
        explain(`an Event about ${name}`),
      ),

    /** These return the token from the Secret. */
    async addClient(name, spec) {
      await lab.create('clients', name, spec);
      await lab.until('clients', name, ({ status }) => status.credential);
      return lab.token(`${name}-client`);
    },
    async defineExporter(name) {
      await lab.create('exporters', name, {}, { labels: MOCK });
      await lab.until('exporters', name, ({ status }) => status.credential);
      return lab.token(`${name}-exporter`);
    },
    addExporter: async (name) => playExporter(site.hub, await lab.defineExporter(name)),

    ask: (name, spec) =>
      lab.create('leases', name, {
        clientRef: { name: 'ci' },
        selector: { matchLabels: MOCK },
        duration: '10m',
        ...spec,
      }),
    granted: (name) => lab.until('leases', name, (lease) => lease.status.exporterRef && isInStep(lease)),
    ended: (name) =>
      lab.until(
        'leases',
        name,
        ({ status, metadata }) => status.ended && metadata.labels['jumpstarter.dev/lease-ended'],
      ),

    /** The HTTP status that the hub gives a Client's token. */
    statusFor: async (token) => (await site.hub.as(token).listExporters({ path: { namespace } })).status,

    /** Resolves once the agent has synced after this call, and has been through the queue of each kind. */
    async settled() {
      const name = `marker-${++markers}`;
      await lab.inHub.defineExporter(name, {});
      await (await lab.inHub.addClient(name)).take({ selector: { matchLabels: { board: 'none' } } }, { name });
      await lab.until('leases', name, ({ status }) => status.ended);
      for (const kind of ['exporters', 'clients']) await lab.until(kind, name, ({ status }) => status.credential);
    },
  };
  if (granted) await lab.grant();
  if (bound) await lab.bind();
  return lab;
}

let markers = 0;

function isInStep({ metadata: { annotations } }) {
  return annotations['kerf.getkerf.dev/synced-spec'] ?? annotations['kerf.getkerf.dev/hub-uid'];
}

export function expectReason({ status }, type, reason) {
  expect(status.conditions.at(-1), JSON.stringify(status)).to.include({ type, reason });
}
