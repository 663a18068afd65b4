import { expect } from 'chai';
import { enforceExpiry, pruneTenantHistory } from '../../../modules/tenants/hub/expiry.ts';
import { tenantFamilies } from '../../../modules/tenants/hub/gauges.ts';
import { addChannel, addRule, startReceiver } from '../../notifications/fixtures.ts';
import { expectProblem, ok } from '../../support/api.ts';
import { onEachEngine } from '../../support/hub.ts';
import { eventually } from '../../support/programs.ts';
import { addCluster, addTeam, inSeconds, QUOTA, useSharedHub } from './fixtures.ts';

const HOUR = 3600;

onEachEngine("the hub's side of the tenant sync", (_, engine) => {
  const hub = useSharedHub(engine);
  let cluster;
  beforeEach(async () => (cluster = await addCluster(hub)));

  it('holds a poll until something changes', async () => {
    const { version } = await cluster.config();
    const poll = (wait) =>
      cluster.agent.getTenantConfig({ ...cluster.at(), query: { wait }, headers: { 'if-none-match': version } });
    expect((await poll(0)).status).to.equal(304);
    const waiting = poll(50);
    await ok(cluster.create(hub.api, 'atlas'));
    expect((await ok(waiting)).items.map(({ name }) => name)).to.deep.equal(['atlas']);
  });

  it('keeps a tenant that is missing from a report, and a tombstone until the agent has acted on it', async () => {
    const { uid } = (await ok(cluster.create(hub.api, 'atlas'))).metadata;
    await cluster.sync();
    cluster.objects.clear();
    await cluster.report();
    expect((await cluster.get('atlas')).status.phase).to.equal('Pending');

    await ok(hub.api.deleteTenant(cluster.at('atlas')));
    await cluster.report([{ uid, version: 1, state: 'Synced' }]);
    expect((await cluster.config()).tombstones).to.deep.equal([{ name: 'atlas', uid, version: 2 }]);
    await cluster.report([{ uid, version: 2, state: 'Synced' }]);
    expect((await cluster.config()).tombstones).to.deep.equal([]);
  });

  it('counts tenants by phase for /metrics, and one that is not reported yet as Pending', async () => {
    for (const name of ['atlas', 'borealis']) await ok(cluster.create(hub.api, name));
    await cluster.sync();
    await ok(cluster.create(hub.api, 'cygnus'));
    const [{ samples }] = await tenantFamilies(hub.modules.tenants);
    expect(samples.filter(({ labels }) => labels.cluster === cluster.name)).to.deep.equal([
      { labels: { cluster: cluster.name, phase: 'Pending' }, value: 1 },
      { labels: { cluster: cluster.name, phase: 'Ready' }, value: 2 },
    ]);
  });

  it('lists tenants made with kubectl, read-only, for as long as they exist', async () => {
    const alice = await (await addTeam(hub)).member('operator');
    cluster.put('gitops', { spec: { owner: alice.me.user.username } });
    await cluster.report();
    expect(await ok(alice.getTenant(cluster.at('gitops')))).to.include({
      managedBy: 'cluster',
      mayUse: true,
      mayChange: false,
    });
    await ok(alice.getTenantKubeconfig(cluster.at('gitops')));
    await expectProblem(cluster.update(hub.api, 'gitops', { sleep: true }), 409, 'read_only');
    await expectProblem(hub.api.deleteTenant(cluster.at('gitops')), 409, 'read_only');
    await expectProblem(hub.api.adoptTenant(cluster.at('gitops')), 409, 'not_orphaned');
    await expectProblem(cluster.create(alice, 'gitops'), 409, 'already_exists');
    expect((await cluster.config()).items).to.deep.equal([]);

    cluster.put('gitops', { spec: { owner: 'bob', expiresAt: '9999-12-31T23:59:59-23:59' } });
    await cluster.report();
    expect(await cluster.names(alice)).to.deep.equal([]);
    cluster.objects.clear();
    await cluster.report();
    expect(await cluster.names()).to.deep.equal([]);
  });

  it("shows a refusal, and gives nobody the kubeconfig of the cluster's tenant of the same name", async () => {
    const alice = await (await addTeam(hub)).member('operator');
    const { uid } = (await ok(cluster.create(alice, 'atlas'))).metadata;
    cluster.put('atlas', { spec: { owner: 'bob' } });
    await cluster.report([{ uid, version: 1, state: 'Refused', message: 'The name is taken.' }]);
    expect((await ok(alice.getTenant(cluster.at('atlas')))).status).to.deep.equal({
      phase: 'Failed',
      message: 'The name is taken.',
    });
    await expectProblem(alice.getTenantKubeconfig(cluster.at('atlas')), 409, 'not_ready');
    await ok(alice.deleteTenant(cluster.at('atlas')));
    expect((await cluster.get('atlas')).spec.owner).to.equal('bob');
  });

  it('lets an admin adopt an orphan, without an expiry that passed meanwhile', async () => {
    const spec = { owner: 'bob', resources: QUOTA, vcluster: { valuesOverrides: { a: 1 } } };
    cluster.put('lost', { fromHub: true, spec: { ...spec, expiresAt: inSeconds(-HOUR) } });
    await cluster.report();
    await enforceExpiry(hub.modules.tenants);
    expect((await cluster.get('lost')).managedBy).to.equal('nobody');
    await expectProblem(hub.api.deleteTenant(cluster.at('lost')), 409, 'read_only');
    await ok(hub.api.adoptTenant(cluster.at('lost')));
    expect((await cluster.config()).items).to.deep.equal([
      { name: 'lost', uid: cluster.objects.get('lost').uid, version: 2, spec },
    ]);
  });

  it('keeps periods that follow each other without a gap, and drops old ones', async () => {
    const periods = () => hub.db('tenant_periods').where({ cluster: cluster.name }).orderBy('id');
    await ok(cluster.create(hub.api, 'atlas'));
    expect(await periods()).to.deep.equal([]);
    for (const spec of [{}, { displayName: 'The same quota' }, { resources: { cpu: '6' } }, { sleep: true }]) {
      await ok(cluster.update(hub.api, 'atlas', spec));
      await cluster.sync();
    }
    const rows = await periods();
    expect(rows.map((row) => [Number(row.cpu_millicores), row.asleep])).to.deep.equal([
      [4000, false],
      [6000, false],
      [6000, true],
    ]);
    expect(rows[0]).to.include({ tenant: 'atlas', namespace: 'kubespaces-tenant-atlas', team: 'unassigned' });
    expect(rows.map((row) => row.ended_at)).to.deep.equal([rows[1].started_at, rows[2].started_at, null]);

    await pruneTenantHistory(hub.db, HOUR, new AbortController().signal);
    expect(await periods()).to.have.length(3);
    await pruneTenantHistory(hub.db, -HOUR, new AbortController().signal);
    expect(await periods()).to.deep.equal([rows[2]]);
    await ok(hub.api.deleteTenant(cluster.at('atlas')));
    await cluster.sync();
    expect((await periods())[0].ended_at).to.be.a('date');
  });

  describe('expiry', () => {
    const expire = (name) =>
      hub.db('tenants').where({ cluster: cluster.name, name }).update({ expires_at: hub.db.fn.now() });
    const warned = async () => {
      await Promise.all([enforceExpiry(hub.modules.tenants), enforceExpiry(hub.modules.tenants)]);
      return (await cluster.audit('TenantExpiring')).map(({ target }) => target.name);
    };

    it('warns once for each expiry time, of the tenants that will go', async () => {
      await ok(cluster.create(hub.api, 'soon', { expiresAt: inSeconds(HOUR) }));
      await ok(cluster.create(hub.api, 'later', { expiresAt: inSeconds(25 * HOUR) }));
      await ok(cluster.create(hub.api, 'safe', { expiresAt: inSeconds(HOUR), deletionProtection: true }));
      await eventually(async () => (await cluster.audit('TenantExpiring')).length > 0);
      await ok(cluster.update(hub.api, 'soon', { sleep: true }));
      expect(await warned()).to.deep.equal(['soon']);
      await ok(cluster.update(hub.api, 'soon', { expiresAt: inSeconds(2 * HOUR) }));
      expect(await warned()).to.deep.equal(['soon', 'soon']);

      cluster.put('gitops', { spec: { owner: 'bob', expiresAt: inSeconds(-1) } });
      await cluster.sync();
      expect(await warned()).to.deep.equal(['soon', 'soon', 'gitops']);
      expect((await cluster.audit('TenantExpiring'))[0].target).to.include({ type: 'tenant', cluster: cluster.name });
      expect((await cluster.config()).tombstones).to.deep.equal([]);
    });

    it('sends the warning as a notification that says how to keep the tenant', async () => {
      const receiver = await startReceiver();
      const channel = await addChannel(hub.api, receiver.url);
      await addRule(hub.api, [channel], { eventTypes: ['tenant_expiring'], clusters: [cluster.name] });
      await ok(cluster.create(hub.api, 'soon', { expiresAt: inSeconds(HOUR) }));
      const [{ body }] = await receiver.received(1);
      expect(body.event).to.include({ type: 'tenant_expiring', tenant: 'soon', cluster: cluster.name });
      expect(body.event.message).to.include('allot tenant extend soon');
    });

    it('deletes an expired tenant, but not while its agent follows another database', async () => {
      for (const name of ['due', 'held']) await ok(cluster.create(hub.api, name, { expiresAt: inSeconds(48 * HOUR) }));
      await cluster.sync();
      cluster.put('held', { epoch: crypto.randomUUID() });
      await cluster.report();
      await Promise.all(['due', 'held'].map(expire));
      await enforceExpiry(hub.modules.tenants);
      expect((await cluster.config()).tombstones.map(({ name }) => name)).to.deep.equal(['due']);
      const [entry] = await cluster.audit('TenantDeleted');
      expect([entry.actor.type, entry.reason.split(' ')[0]]).to.deep.equal(['system', 'Expired']);
    });
  });
});
