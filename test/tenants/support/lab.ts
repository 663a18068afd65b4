// A real control plane and real Helm, with the agent under the shipped RBAC. The chart and the pod in it are stand-ins.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { TENANTS } from '../../../modules/tenants/adapters/custom-resources.ts';
import { once, scratchFolder } from '../../support/cleanup.ts';
import { BUILT } from '../../support/cli.ts';
import { writeKubeconfig } from '../../support/cluster-programs.ts';
import { startClusterProxy } from '../../support/cluster-proxy.ts';
import { needsCluster, startCluster } from '../../support/cluster.ts';
import { eventually, findProgram, GO_TUNING, mustRun, needs, ROOT, start } from '../../support/programs.ts';
import { startStandInVcluster } from './stand-in-vcluster.ts';

export const CHART = join(ROOT, 'test/tenants/support/chart');
export const MANIFESTS = join(ROOT, 'deploy/tenants');

/** Inside a `describe`. */
export function needsTenantLab() {
  needsCluster();
  needs('helm');
}

/** Suites share it, so each names its tenants apart and stops its agents. */
export const sharedTenantLab = once(() => startTenantLab());

export function tenantOf(name, spec = {}, metadata = {}) {
  const { apiVersion, kind } = TENANTS;
  return { apiVersion, kind, metadata: { name, ...metadata }, spec: { owner: 'alice@example.com', ...spec } };
}

/** HELM names another Helm than that of `make tools`. */
export async function startTenantLab(clusterOptions) {
  const cluster = await startCluster(clusterOptions);
  const { client } = cluster;
  await startStandInVcluster(client);

  const home = scratchFolder();
  const helm = process.env.HELM ?? findProgram('helm');
  const [notingHelm, runs] = [join(home, 'helm'), join(home, 'runs')];
  writeFileSync(notingHelm, `#!/bin/sh\necho "$*" >> '${runs}'\nGOGC=${GO_TUNING.GOGC} exec '${helm}' "$@"\n`, {
    mode: 0o755,
  });
  const agents = [];

  const lab = {
    cluster,
    client,
    /** The agent's. */
    kubeconfig: undefined,

    async install() {
      await cluster.kubectl(['apply', '-f', MANIFESTS]);
      lab.kubeconfig = await cluster.kubeconfigFor('allot', 'allot-tenants');
      const asAgent = ['--namespace=allot', '--as=system:serviceaccount:allot:allot-tenants'];
      await eventually(() => cluster.kubectl(['auth', 'can-i', 'create', 'leases', ...asAgent]));
    },

    /** The arguments of every Helm that an agent has run, a line each. */
    helmRuns: () => (existsSync(runs) ? readFileSync(runs, 'utf8').trimEnd().split('\n') : []),

    /** A proxy to the API server, with a kubeconfig that leads the agent's account through it. */
    async proxy() {
      const proxy = await startClusterProxy(cluster);
      const [{ user }] = JSON.parse(readFileSync(lab.kubeconfig, 'utf8')).users;
      const kubeconfig = writeKubeconfig({ cluster: proxy.endpoint, user, namespace: 'allot' });
      return Object.assign(proxy, { kubeconfig });
    },

    /** As the admin. */
    async helm(...args) {
      return (
        await mustRun(helm, [...args, `--kubeconfig=${cluster.kubeconfig}`], { env: { HOME: home, ...GO_TUNING } })
      ).stdout;
    },

    /** Flags are `{ name: value }`, with true for a switch. It does not wait for anything. */
    spawnAgent(flags = {}, { env, ...options } = {}) {
      const defaults = {
        kubeconfig: lab.kubeconfig,
        controllers: 'tenants',
        'tenant-chart': CHART,
        'tenant-helm': notingHelm,
      };
      const args = Object.entries({ ...defaults, ...flags }).map(([name, value]) =>
        value === true ? `--${name}` : `--${name}=${value}`,
      );
      const agent = start(process.execPath, [BUILT, 'agent', ...args], {
        ...options,
        env: { PATH: process.env.PATH, HOME: home, ...env },
      });
      agent.said = (text) =>
        eventually(
          () => agent.stderr.includes(text),
          () => `${text}\n${agent.stderr}`,
        );
      agents.push(agent);
      return agent;
    },

    /** Replaces the agents that run, and waits until the new one leads. */
    async useAgent(flags, options) {
      await lab.stopAgents();
      const agent = lab.spawnAgent(flags, options);
      await agent.said('"leading"');
      return agent;
    },

    async stopAgents() {
      for (const agent of agents.splice(0)) {
        if (!agent.hasExited()) expect(await agent.stop(), agent.stderr).to.equal(0);
      }
    },

    create: (name, spec, metadata) => client.create(TENANTS, tenantOf(name, spec, metadata)),
    get: (name) => client.get(TENANTS, { name }),
    edit: (name, spec) => client.patch(TENANTS, { name }, { type: 'merge', body: { spec } }),
    delete: (name) => client.delete(TENANTS, { name }),

    /** Waits for a status about the current spec, with that phase and a message that matches. Returns the Tenant. */
    async until(name, phase, message = /^/) {
      let tenant;
      return eventually(
        async () => {
          tenant = await lab.get(name);
          const { metadata, status } = tenant;
          const isCurrent = status.observedGeneration === metadata.generation;
          return isCurrent && status.phase === phase && message.test(status.message) && tenant;
        },
        () =>
          `${name} to be ${phase} ${message}: ${JSON.stringify(tenant?.status)}\n${agents.at(-1)?.stderr.slice(-3000)}`,
      );
    },

    async untilGone(name) {
      let tenant;
      await eventually(
        async () => !(tenant = await lab.get(name)),
        () => `${name} to go: ${JSON.stringify(tenant?.status)}\n${agents.at(-1)?.stderr.slice(-3000)}`,
      );
    },
  };
  await Promise.all([cluster.installCrds(), lab.install()]);
  return lab;
}
