// The hub, the agent and the command line, on a real API server with real Helm. The tests build on each other.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { SECRETS } from '../../../platform/adapters/kubernetes/resources.ts';
import { person } from '../../apps/cli/support.ts';
import { expectProblem, ok, PASSWORD } from '../../support/api.ts';
import { EMPTY, ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, freePort, needs } from '../../support/programs.ts';
import { needsTenantLab, startTenantLab } from '../support/lab.ts';
import { addCluster, addTeam, QUOTA, reason } from './fixtures.ts';

describe('a tenant from the hub to a cluster', () => {
  needs('postgres');
  needsTenantLab();
  const alice = person();
  let lab, listen, hub, east, agent;

  const startHub = async (storage) => (hub = await startTestHub(storage, { listen }));
  const untilShown = (name, holds) => {
    let tenant;
    return eventually(
      async () => holds((tenant = await east.get(name))) && tenant,
      () => `${JSON.stringify(tenant)}\n${agent.stderr.slice(-3000)}`,
    );
  };

  before(async () => {
    listen = { host: '127.0.0.1', port: await freePort() };
    [lab] = await Promise.all([startTenantLab(), ENGINES.PostgreSQL().then(startHub)]);
    east = await addCluster(hub, 'east');
    await (await addTeam(hub, 'shop')).member('operator', { username: 'alice' });
    await alice.ok(`login ${hub.url} --user alice`, { input: `${PASSWORD}\n` });
    agent = await lab.useAgent({ 'hub-url': hub.url, cluster: 'east' }, { env: { ALLOT_AGENT_TOKEN: east.token } });
    await eventually(async () => (await ok(hub.api.listTenantClusters())).items.length > 0);
  });
  after(async () => {
    await lab?.stopAgents();
    await Promise.all([hub?.stop(), lab?.cluster.stop()]);
  });

  it("gives a non-admin a kubeconfig, another team's user a 404, and bad input nothing", async () => {
    await alice.refused(1, 'tenant create 1st', 'metadata.name');
    await alice.refused(1, 'tenant create atlas --memory 8GB', 'spec.resources.memory');
    const { status } = await alice.json('tenant create atlas --cpu 4 --memory 8Gi --storage 20Gi --for 7d --wait');
    expect(status).to.include({ phase: 'Ready', namespace: 'kubespaces-tenant-atlas' });
    expect(await lab.cluster.kubectl(['get', 'tenants', '-o=name'])).to.equal('tenant.kubespaces.io/atlas\n');
    const { metadata, spec } = await lab.get('atlas');
    expect(metadata.labels).to.include({ 'kerf.getkerf.dev/managed-by': 'hub' });
    expect(spec).to.deep.include({ owner: 'alice', team: 'shop', resources: QUOTA });

    const KUBECONFIG = join(alice.folder, 'kubeconfig');
    await alice.ok('tenant kubeconfig atlas --merge', { env: { KUBECONFIG } });
    const secret = await lab.client.get(SECRETS, { namespace: status.namespace, name: 'vc-atlas' });
    const [merged, original] = [readFileSync(KUBECONFIG), Buffer.from(secret.data.config, 'base64')].map((bytes) =>
      parse(String(bytes)),
    );
    expect(merged['current-context']).to.equal('allot.east.atlas');
    expect(merged.users[0].user).to.include(original.users[0].user);
    expect(merged.clusters[0].cluster).to.include(original.clusters[0].cluster);

    const stranger = await (await addTeam(hub)).member('operator');
    for (const id of ['getTenant', 'getTenantKubeconfig', 'deleteTenant'])
      await expectProblem(stranger[id](east.at('atlas')), 404, 'not_found');
  });

  it('shows what the agent refuses and what kubectl made, and undoes an edit behind the hub', async () => {
    await ok(east.create(hub.api, 'wide', { vcluster: { valuesOverrides: { rbac: {} } } }));
    const { status } = await untilShown('wide', ({ sync }) => sync.state === 'Refused');
    expect(status.message).to.include('spec.vcluster.valuesOverrides');
    expect(await lab.get('wide')).to.equal(undefined);

    await lab.create('gitops', { targetNamespace: 'allot' });
    await untilShown('gitops', ({ managedBy, status }) => managedBy === 'cluster' && status.phase === 'Failed');
    await lab.edit('atlas', { owner: 'mallory' });
    await eventually(async () => (await lab.get('atlas')).spec.owner === 'alice');
  });

  it('neither resizes nor deletes for a restored database, until an admin confirms it', async () => {
    await ok(east.create(hub.api, 'doomed', { deletionProtection: true }));
    await untilShown('doomed', ({ sync }) => sync.state === 'Synced');
    await hub.db.raw('update epoch set id = default');
    await ok(east.update(hub.api, 'atlas', { resources: { cpu: '6' } }));
    await ok(east.update(hub.api, 'doomed', { deletionProtection: false }));
    await ok(hub.api.deleteTenant(east.at('doomed')));
    await untilShown('doomed', ({ sync }) => sync.state === 'Held');
    expect((await untilShown('atlas', ({ sync }) => sync.state === 'Held')).sync.message).to.include('spec.resources');
    expect((await lab.get('atlas')).spec.resources.cpu).to.equal('4');
    expect((await lab.get('doomed')).metadata).to.not.have.property('deletionTimestamp');

    await ok(hub.api.confirmClusterEpoch({ ...east.at(), body: { reason } }));
    await untilShown('atlas', ({ sync }) => sync.state === 'Synced');
    expect((await lab.get('atlas')).spec.resources.cpu).to.equal('6');
    await eventually(async () => !(await east.names()).includes('doomed'));
    expect(await lab.get('doomed')).to.equal(undefined);
  });

  it("deletes no tenant when the hub's database is replaced with an empty one, and lets an admin adopt it", async () => {
    const before = await lab.get('atlas');
    const { sha256 } = await hub.db('api_tokens').where({ cluster: 'east' }).first();
    await hub.stop();
    await startHub(await EMPTY.PostgreSQL());
    east = await addCluster(hub, 'east');
    // The agent keeps its token, as it does when the hub is rebuilt from its configuration file.
    await hub.db('api_tokens').where({ cluster: 'east' }).update({ sha256 });
    await ok(hub.api.confirmClusterEpoch({ ...east.at(), body: { reason } }));

    // Once the agent has acted on a later configuration, it has been through the empty one.
    await untilShown('atlas', ({ managedBy }) => managedBy === 'nobody');
    await ok(east.create(hub.api, 'probe', { targetNamespace: 'refused' }));
    await untilShown('probe', ({ sync }) => sync.state === 'Refused');
    const after = await lab.get('atlas');
    expect([after.metadata.uid, after.metadata.deletionTimestamp, after.spec]).to.deep.equal([
      before.metadata.uid,
      undefined,
      before.spec,
    ]);
    expect(await east.names()).to.deep.equal(['atlas', 'gitops', 'probe']);

    await ok(hub.api.adoptTenant(east.at('atlas')));
    await untilShown('atlas', ({ sync, status }) => sync.state === 'Synced' && status.phase === 'Ready');
    expect((await lab.get('atlas')).metadata).to.include({
      uid: before.metadata.uid,
      generation: before.metadata.generation,
    });
    await ok(hub.api.getTenantKubeconfig(east.at('atlas')));
  });
});
