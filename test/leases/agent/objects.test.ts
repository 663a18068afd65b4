import { expect } from 'chai';
import { CONFIG_MAPS } from '../../../platform/adapters/kubernetes/resources.ts';
import { expectProblem, ok } from '../../support/api.ts';
import { needsCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/programs.ts';
import { CLUSTER, FINALIZER, MOCK, newClusterLab } from './site.ts';

const MANAGED_BY = 'kerf.getkerf.dev/managed-by';

describe('Leases in a cluster: exporters, clients and policies', () => {
  needsCluster();
  let lab, hub;
  const pathOf = (name) => ({ namespace: lab.namespace, name });
  before(async () => {
    lab = await newClusterLab();
    hub = lab.site.hub;
  });

  it('reports an object, which the hub shows read-only, and follows its edits and its deletion', async () => {
    const exporter = await lab.addExporter('bench');
    const shown = await lab.until('exporters', 'bench', ({ status }) => status.conditions[1].status === 'True');
    expect(shown.status).to.deep.include({
      credential: { name: 'bench-exporter' },
      endpoint: hub.modules.leases.grpc.endpoint,
      exporterStatus: 'Available',
    });
    expect(await lab.inHub.exporter('bench')).to.include({ origin: 'cluster' });
    await expectProblem(hub.api.deleteExporter({ path: pathOf('bench') }), 409, 'managed_by_cluster');

    await lab.patch('exporters', 'bench', { metadata: { labels: { rack: '7' } } });
    await eventually(async () => (await lab.inHub.exporter('bench')).metadata.labels.rack === '7');
    await lab.patch('exporters', 'bench', { spec: { enabled: false } });
    await eventually(async () => !(await lab.inHub.exporter('bench')).spec.enabled);

    await lab.delete('exporters', 'bench');
    await lab.gone('exporters', 'bench');
    await expectProblem(hub.api.getExporter({ path: pathOf('bench') }), 404, 'not_found');
    expect(await exporter.finished).to.include({ code: 'invalid_token' });
  });

  it('writes a Secret that its object owns, and revokes the token when the Secret is deleted', async () => {
    const first = await lab.addClient('ann');
    const { metadata } = await lab.get('clients', 'ann');
    const secret = await lab.secret('ann-client');
    expect(secret.type).to.equal('Opaque');
    expect(secret.metadata.ownerReferences).to.deep.equal([
      { apiVersion: 'jumpstarter.dev/v1alpha1', kind: 'Client', name: 'ann', uid: metadata.uid, controller: true },
    ]);
    expect(await lab.statusFor(first)).to.equal(200);

    await lab.deleteSecret('ann-client');
    const second = await lab.token('ann-client');
    expect([await lab.statusFor(first), await lab.statusFor(second)]).to.deep.equal([401, 200]);
    expect(lab.site.agent.stderr).not.to.include(second);
  });

  it('puts a token that was rotated through the hub into the Secret', async () => {
    const first = await lab.addClient('bob');
    const { token } = await ok(hub.as(first).issueClientCredential({ path: pathOf('bob') }));
    await lab.token('bob-client', (one) => one === token);
    expect([await lab.statusFor(first), await lab.statusFor(token)]).to.deep.equal([401, 200]);
  });

  it('gives an object that is made again a new token, in the Secret that was left over', async () => {
    const first = await lab.addClient('cy');
    await lab.delete('clients', 'cy');
    await lab.gone('clients', 'cy');
    const second = await lab.addClient('cy');
    expect([await lab.statusFor(first), await lab.statusFor(second)]).to.deep.equal([401, 200]);
  });

  it("neither overwrites nor trusts a Secret that is somebody else's", async () => {
    const theirs = await lab.createSecret('git-client', 'a-token-for-something-else');
    await lab.create('clients', 'git');
    expect(await lab.warning('git')).to.include({ type: 'Warning', reason: 'SecretTaken' });
    expect((await lab.until('clients', 'git', ({ status }) => status)).status).not.to.have.property('credential');
    expect(await lab.secret('git-client')).to.deep.equal(theirs);
    expect(await lab.statusFor('a-token-for-something-else')).to.equal(401);

    await lab.deleteSecret('git-client');
    expect(await lab.statusFor(await lab.token('git-client'))).to.equal(200);
  });

  it("mirrors the hub's objects, undoes changes to the mirrors, and removes them with the originals", async () => {
    const { token } = await lab.inHub.addClient('dee', { team: 'qa' });
    await lab.inHub.addPolicy('open', [{ from: [{ clientSelector: {} }] }]);
    const { metadata } = await lab.until('clients', 'dee', ({ status }) => status.credential);
    expect(metadata.labels).to.deep.equal({ team: 'qa', [MANAGED_BY]: 'hub' });
    expect(await lab.token('dee-client')).to.equal(token);

    await lab.until('policies', 'open');
    await lab.patch('policies', 'open', { spec: { policies: [] } });
    await lab.until('policies', 'open', ({ spec }) => spec.policies.length === 1);
    await lab.delete('clients', 'dee');
    await lab.deleteSecret('dee-client');
    await lab.until('clients', 'dee', (again) => again.metadata.uid !== metadata.uid);
    expect(await lab.token('dee-client')).to.equal(token);

    await ok(hub.api.deleteAccessPolicy({ path: pathOf('open') }));
    await lab.gone('policies', 'open');
  });

  it('says in an Event why the hub refuses an object, and goes on with the others', async () => {
    await lab.create('policies', 'bad', { exporterSelector: { matchExpressions: [{ key: 'a', operator: 'In' }] } });
    await lab.create('clients', 'nul', { username: 'a\0b' });
    await lab.create('clients', 'stray', { team: 'nobody' });
    await lab.addClient('fine');
    expect(await lab.warning('bad')).to.include({ reason: 'Refused' });
    expect((await lab.warning('nul')).message).to.include('NUL');
    expect((await lab.warning('stray')).message).to.include('There is no team nobody');

    await lab.patch('clients', 'stray', { spec: { team: null } });
    await lab.token('stray-client');
    await lab.delete('policies', 'bad');
    await lab.gone('policies', 'bad');
  });

  for (const [name, matchLabels] of Object.entries({ typo: { 'not a key': 'x' }, unsendable: { board: 'a\0b' } })) {
    it(`does not leave a lab open to everybody because its only policy is refused: ${name}`, async () => {
      const specsInHub = async () =>
        (await ok(hub.api.listAccessPolicies({ path: lab.inHub.path }))).items.map(({ spec }) => spec);
      await eventually(async () => (await specsInHub()).length === 0);
      const policies = [{ from: [{ clientSelector: { matchLabels: { role: 'ci' } } }] }];
      await lab.create('policies', name, { exporterSelector: { matchLabels }, policies });
      expect(await lab.warning(name)).to.include({ reason: 'Refused' });
      expect(await specsInHub()).to.deep.equal([{}]);

      await lab.patch('policies', name, { spec: { exporterSelector: null } });
      await eventually(async () => (await specsInHub())[0].policies?.length === 1);
      await lab.delete('policies', name);
      await eventually(async () => (await specsInHub()).length === 0);
    });
  }

  it('keeps an object that goes missing without a deletion, and lets the hub change it', async () => {
    const token = await lab.addClient('eve');
    const { proxy } = lab.site;
    // The agent would put the finalizer back.
    proxy.fault = ({ request, response }) =>
      request.url.includes('/clients/eve') && Boolean(response.writeHead(503).end());
    await lab.patch('clients', 'eve', { metadata: { finalizers: null } });
    await lab.delete('clients', 'eve');
    proxy.fault = undefined;
    await eventually(async () => (await ok(hub.api.getClient({ path: pathOf('eve') }))).origin === 'hub');
    expect(await lab.statusFor(token)).to.equal(200);
    await ok(hub.api.deleteClient({ path: pathOf('eve') }));
  });

  it("publishes the hub's certificate for jmp admin", async () => {
    const { data } = await eventually(() =>
      lab.site.cluster.client.get(CONFIG_MAPS, pathOf('jumpstarter-service-ca-cert')),
    );
    expect(data).to.deep.equal({ 'ca.crt': hub.modules.leases.grpc.ca });
  });

  it('writes nothing when nothing has changed but lastSeen', async () => {
    const quiet = await newClusterLab();
    await Promise.all([quiet.addExporter('bench'), quiet.addClient('ci')]);
    await quiet.ask('job');
    await quiet.granted('job');
    await quiet.until('exporters', 'bench', ({ status }) => status.exporterStatus === 'LeaseReady' && status.lastSeen);
    await quiet.settled();

    const { proxy } = lab.site;
    const before = proxy.writes().length;
    await hub
      .db('lease_exporters')
      .where({ namespace: quiet.namespace, name: 'bench' })
      .update({ last_seen: hub.db.raw(`now() + interval '1 minute'`) });
    await quiet.settled();
    const writes = proxy
      .writes()
      .slice(before)
      .map(({ url }) => String(url))
      .filter((url) => url.includes(quiet.namespace));
    expect(
      writes.filter((url) => url.includes('marker')),
      'the proxy sees writes',
    ).not.to.deep.equal([]);
    expect(writes.filter((url) => /\/(bench|ci|job|jumpstarter-service)/.test(url))).to.deep.equal([]);
  });

  it('touches only bound namespaces, says which lacks its RoleBinding, and leaves one that is unbound', async () => {
    const other = await newClusterLab({ bound: false, granted: false });
    const { agent, token, proxy } = lab.site;
    await ok(hub.api.createCluster({ body: { name: 'elsewhere', environment: 'prod', reason: 'test' } }));
    await other.bind({ cluster: 'elsewhere' });
    await other.inHub.defineExporter('theirs');
    await other.create('exporters', 'bench', {}, { labels: MOCK });
    await lab.settled();
    expect(proxy.requests.filter(({ url }) => String(url).includes(other.namespace))).to.deep.equal([]);

    const { uid } = (await other.inHub.exporter('theirs')).metadata;
    for (const [cluster, status] of [
      [CLUSTER, 404],
      ['elsewhere', 403],
    ]) {
      const path = { cluster, namespace: other.namespace };
      const replies = await Promise.all([
        hub.as(token).syncLeaseNamespace({ path, body: { removed: [{ kind: 'exporters', name: 'theirs', uid }] } }),
        hub.as(token).listClusterLeaseHistory({ path }),
        hub.as(token).fetchClusterCredential({ path, body: { kind: 'exporters', name: 'theirs', uid } }),
      ]);
      expect(replies.map((reply) => reply.status)).to.deep.equal([status, status, status]);
    }

    await other.bind();
    expect(await agent.said(`in the namespace ${other.namespace}`)).to.include('RoleBinding');
    await other.grant();
    await other.until(
      'exporters',
      'bench',
      ({ metadata, status }) => metadata.finalizers.includes(FINALIZER) && status.credential,
    );
    await other.until('exporters', 'theirs');

    await other.bind({});
    await other.gone('exporters', 'theirs');
    await other.until('exporters', 'bench', ({ metadata }) => !metadata.finalizers);
  });
});
