import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { needsCluster } from '../../support/cluster.ts';
import { eventually, freePort, ROOT } from '../../support/programs.ts';
import { ELECTIONS, sharedSite } from './site.ts';

describe("The agent's controllers", () => {
  needsCluster();
  let site, namespace, kubeconfig;
  before(async () => {
    site = await sharedSite();
    namespace = await site.cluster.newNamespace();
    kubeconfig = `--kubeconfig=${await site.kubeconfigFor(namespace, 'default')}`;
  });
  afterEach(() => (site.proxy.fault = undefined));

  it('wait for their CRDs and permissions, say so once, and leave the agent ready', async () => {
    site.proxy.fault = ({ url, response }) =>
      url.pathname === '/apis/jumpstarter.dev/v1alpha1' && Boolean(response.writeHead(404).end());
    const port = await freePort();
    const read = (path) => fetch(`http://127.0.0.1:${port}${path}`);
    // The hub refuses this cluster's name, so that it does not compete with the other tests' agent.
    const flags = [`--hub-url=${site.hub.url}`, '--cluster=none', kubeconfig, `--health-listen=127.0.0.1:${port}`];
    const agent = site.runAgent(flags);
    await agent.said('The cluster lacks the CRDs for ExporterAccessPolicy, Client, Exporter, Lease');
    await eventually(async () => (await read('/readyz')).ok);
    site.proxy.fault = undefined;
    await agent.said('Apply deploy/agent/leases.yaml');

    const roles = readFileSync(join(ROOT, 'deploy/agent/leases.yaml'), 'utf8')
      .replace('name: allot-agent,', 'name: default,')
      .replaceAll('namespace: allot', `namespace: ${namespace}`);
    await site.cluster.kubectl(['apply', '-f', '-'], { input: roles });
    await eventually(() => site.cluster.client.get(ELECTIONS, { namespace, name: 'allot-agent-leases' }));
    const metrics = await eventually(async () => {
      const text = await (await read('/metrics')).text();
      return text.includes('allot_agent_part_leader{part="leases"} 1') && text;
    });
    expect(metrics)
      .to.include('allot_agent_part_running{part="rightsizing"} 0')
      .and.include('allot_agent_part_caches_current{part="leases"} 1')
      .and.not.include('allot_agent_part_caches_current{part="rightsizing"}');
    expect(agent.lines('the rightsizing controller starts once')).to.have.length(1);
    expect(agent.lines('The cluster lacks the CRDs')).to.have.length(1);
    expect(await agent.stop()).to.equal(0);
  });

  it('end the agent with the reason when one that was named cannot run', async () => {
    const agent = site.runAgent([...site.hubFlags(), kubeconfig, '--controllers=rightsizing']);
    expect(await agent.exited).to.equal(1);
    expect(agent.stderr).to.match(
      /error: The rightsizing controller cannot run. The agent may not list pods.*rbac.yaml/,
    );
  });

  it('are tenants alone without a hub', async () => {
    const [alone, named] = [site.runAgent([kubeconfig]), site.runAgent([kubeconfig, '--controllers=tenants,leases'])];
    await alone.said('"part":"tenants"');
    expect(await alone.stop()).to.equal(0);
    expect(alone.stderr).not.to.match(/"part":"(leases|rightsizing)"/);
    expect(await named.exited).to.equal(2);
    expect(named.stderr).to.include('Give the hub with --hub-url');
  });
});
