// A real control plane, Prometheus and hub, and the built agent under the ClusterRole that ships.
import { join } from 'node:path';
import { expect } from 'chai';
import { resource } from '../../../platform/adapters/kubernetes/resources.ts';
import { changeRecommender } from '../../fleet/fixtures.ts';
import { ok, rerun } from '../../support/api.ts';
import { once } from '../../support/cleanup.ts';
import { BUILT } from '../../support/cli.ts';
import { needsCluster, startCluster } from '../../support/cluster.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, freePort, needs, ROOT, start } from '../../support/programs.ts';
import { connectionTo, startStore } from '../../support/stores.ts';

export const LEASES = resource('coordination.k8s.io/v1', 'Lease', 'leases');
const LEASE = { namespace: 'allot', name: 'allot-agent' };
/** The Lease is long, so that a busy machine does not end the agent's term. */
const QUICK = {
  controllers: 'rightsizing',
  interval: '500ms',
  'canary-wait': '500ms',
  'max-concurrent-changes': 50,
  'lease-duration': '1m',
};

export function needsLab() {
  needsCluster();
  needs('prometheus', 'postgres');
}

/** Prometheus only takes old samples while it is empty, so every scenario adds its own when its file is loaded. */
export const plannedSeries = [];

/** The embedded database would hold up the stand-in for the kubelet, which runs in this process too. */
export const sharedLab = once(() => startLab(plannedSeries, {}, ENGINES.PostgreSQL));

/** Its values are easy to work out by hand. */
async function sizeByPercentile({ hub, name }) {
  const { value } = await ok(hub.api.getRecommenderSettings());
  if (value.profiles.every(({ strategy }) => strategy === 'percentile')) return;
  await ok(changeRecommender(hub, { profile: { strategy: 'percentile' } }));
  await rerun(hub.api, name);
  await hub.settled();
}

export async function startLab(series, clusterOptions, newStorage = ENGINES.embedded) {
  const [cluster, store, firstStorage] = await Promise.all([
    startCluster(clusterOptions),
    startStore('prometheus', series),
    newStorage(),
  ]);
  await cluster.installCrds();
  await cluster.kubectl(['apply', '-f', join(ROOT, 'deploy/agent/rbac.yaml')]);
  const kubeconfig = await cluster.kubeconfigFor('allot', 'allot-agent');
  const hubConfig = { prometheus: connectionTo(store.url), listen: { host: '127.0.0.1', port: await freePort() } };

  const lab = {
    cluster,
    store,
    kubeconfig,
    agents: [],

    /** On the same address as before. With another storage, that is a hub with a new database. */
    async startHub(storage = firstStorage) {
      lab.hub = await startTestHub(storage, hubConfig);
      await lab.hub.settled();
      lab.name = (await ok(lab.hub.api.listClusters())).items[0].name;
      await sizeByPercentile(lab);
    },

    async newAgentToken() {
      const body = { role: 'agent', cluster: lab.name, description: 'agent', reason: 'test' };
      return (await ok(lab.hub.api.createToken({ body }))).value;
    },

    /** Flags are `{ name: value }`, with true for a switch. */
    async addAgent(flags = {}, token = lab.token) {
      const all = { 'hub-url': lab.hub.url, cluster: lab.name, kubeconfig, ...QUICK, ...flags };
      const args = Object.entries(all).map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
      const agent = start(process.execPath, [BUILT, 'agent', ...args], {
        env: { PATH: process.env.PATH, ALLOT_AGENT_TOKEN: token },
      });
      agent.logs = () =>
        agent.stderr
          .split('\n')
          .filter((line) => line.startsWith('{'))
          .map((line) => JSON.parse(line));
      agent.said = (text) =>
        eventually(
          () => agent.stderr.includes(text),
          () => `${text}\n${agent.stderr}`,
        );
      lab.agents.push(agent);
      await agent.said('following the cluster');
      return agent;
    },

    /** As in a crash, the Lease is not released. It is shortened, so that the next agent waits a second for it. */
    async killLeader(agent) {
      await agent.stop('SIGKILL');
      await cluster.client.patch(LEASES, LEASE, { type: 'merge', body: { spec: { leaseDurationSeconds: 1 } } });
    },

    async stopAgents() {
      for (const agent of lab.agents.splice(0)) {
        if (!agent.hasExited()) expect(await agent.stop(), agent.stderr).to.equal(0);
      }
    },

    async useAgent(flags) {
      await lab.stopAgents();
      const agent = await lab.addAgent(flags);
      await agent.said('"leading"');
      return agent;
    },

    async stop() {
      await lab.stopAgents();
      await Promise.all([lab.hub.stop(), store.stop(), cluster.stop()]);
    },
  };
  await lab.startHub();
  lab.token = await lab.newAgentToken();
  return lab;
}
