import { expect } from 'chai';
import { parse } from 'yaml';
import { asNewUser, expectProblem, ok } from '../../support/api.ts';
import { onEachEngine } from '../../support/hub.ts';
import { addCluster, addTeam, inSeconds, kubeconfigText, QUOTA, reason, unique, useSharedHub } from './fixtures.ts';

onEachEngine('tenants through the hub', (_, engine) => {
  const hub = useSharedHub(engine);
  let team, alice, cluster;
  before(async () => {
    team = await addTeam(hub);
    alice = await team.member('operator');
  });
  beforeEach(async () => (cluster = await addCluster(hub)));

  it("takes a user's tenant from request to kubeconfig, sleep and deletion, and audits each step", async () => {
    const body = {
      apiVersion: 'kubespaces.io/v1alpha1',
      kind: 'Tenant',
      metadata: { name: 'atlas' },
      spec: { resources: QUOTA },
    };
    const created = await ok(alice.createTenant({ ...cluster.at(), body: { ...body, reason: 'For the demo' } }));
    expect(created.spec).to.deep.equal({ owner: alice.me.user.username, team: team.id, resources: QUOTA });
    expect(created.status).to.include({ phase: 'Pending' });
    expect(created.status.message).to.include('No agent');
    await expectProblem(alice.getTenantKubeconfig(cluster.at('atlas')), 409, 'not_ready');

    await cluster.sync();
    const download = await alice.getTenantKubeconfig(cluster.at('atlas'));
    expect(parse(download.body)).to.deep.equal(parse(kubeconfigText()));
    expect((await ok(alice.listTenantClusters())).items.map(({ name }) => name)).to.include(cluster.name);

    const resized = await ok(cluster.update(alice, 'atlas', { resources: { cpu: 6, storage: '' }, sleep: true }));
    expect([resized.spec.resources, resized.sync.state]).to.deep.equal([{ cpu: 6, memory: '8Gi' }, 'Pending']);
    await cluster.sync();
    expect((await cluster.get('atlas')).status.phase).to.equal('Sleeping');
    await expectProblem(alice.getTenantKubeconfig(cluster.at('atlas')), 409, 'not_ready');
    const woken = await ok(cluster.update(alice, 'atlas', { sleep: false }));
    expect((await ok(cluster.update(alice, 'atlas', { sleep: false }))).version).to.equal(woken.version);

    for (let twice = 0; twice < 2; twice++) await ok(alice.deleteTenant(cluster.at('atlas')));
    expect((await cluster.get('atlas')).status.phase).to.equal('Deleting');
    await expectProblem(cluster.create(alice, 'atlas'), 409, 'already_exists');
    await expectProblem(cluster.update(alice, 'atlas', { sleep: true }), 409, 'deleting');
    await cluster.sync();
    expect(await cluster.config()).to.deep.include({ items: [], tombstones: [] });
    expect((await ok(cluster.create(alice, 'atlas'))).metadata.uid).to.not.equal(created.metadata.uid);

    const [, ...entries] = await cluster.audit();
    const actions = ['Created', 'KubeconfigDownloaded', 'Updated', 'Updated', 'Deleted', 'Created'];
    expect(entries.map(({ action }) => action)).to.deep.equal(actions.map((action) => `Tenant${action}`));
    expect(entries[0]).to.nested.include({
      reason: 'For the demo',
      'actor.name': alice.me.user.username,
      'target.name': 'atlas',
    });
  });

  it('refuses bad input with the field named, and creates nothing', async () => {
    const cases = [
      ...['Atlas', '1st', 'a.b', 'a-', '', 'a'.repeat(41)].map((name) => [name, {}, 'metadata.name']),
      ...['lots', '-1', '0', 0, '8 GB', '1e99', 1.5].map((memory) => [
        'a',
        { resources: { memory } },
        'spec.resources.memory',
      ]),
      ['a', { resources: { gpu: '1' } }, 'spec.resources.gpu'],
      ['a', { expires: 'soon' }, 'spec.expires'],
      ...[inSeconds(-1), 'soon', '9999-12-31T23:59:59-23:59', '2016-12-31T23:59:60Z'].map((expiresAt) => [
        'a',
        { expiresAt },
        'spec.expiresAt',
      ]),
      ['a', { team: 'nobody' }, 'spec.team'],
      ['a', { targetNamespace: 'kube-system' }, 'spec.targetNamespace'],
      ['a', { vcluster: { kubernetesVersion: 'latest; id' } }, 'spec.vcluster.kubernetesVersion'],
      ['a', { vcluster: { valuesOverrides: { a: 'x'.repeat(40_000) } } }, 'spec.vcluster.valuesOverrides'],
    ];
    for (const [name, spec, field] of cases) {
      const { status, body } = await cluster.create(hub.api, name, spec);
      expect([status, body.detail?.split(' ')[0]], JSON.stringify([name, spec]).slice(0, 99)).to.deep.equal([
        400,
        field,
      ]);
    }
    expect((await cluster.config()).items).to.deep.equal([]);
    await expectProblem(hub.api.listTenants({ path: { cluster: 'nowhere' } }), 404, 'cluster_not_found');
  });

  it('keeps to admins what reaches the host cluster, and shows chart values to nobody else', async () => {
    const valuesOverrides = { database: { password: 'a-secret' } };
    await ok(cluster.create(alice, 'plain', { targetNamespace: '', vcluster: { version: '', valuesOverrides: {} } }));
    for (const spec of [
      { targetNamespace: 'mine' },
      { vcluster: { version: '0.1.0' } },
      { vcluster: { valuesOverrides } },
      { owner: 'bob' },
    ]) {
      await expectProblem(cluster.create(alice, 'a', spec), 403, 'admin_required');
      await expectProblem(cluster.update(alice, 'plain', spec), 403, 'admin_required');
    }
    await expectProblem(cluster.update(alice, 'plain', { team: '' }), 403, 'admin_required');
    await expectProblem(cluster.update(hub.api, 'plain', { targetNamespace: 'other' }), 400, 'invalid_spec');

    await ok(cluster.update(hub.api, 'plain', { vcluster: { valuesOverrides } }));
    const seen = await ok(cluster.update(alice, 'plain', { vcluster: { kubernetesVersion: 'v1.32.1' } }));
    await expectProblem(cluster.update(alice, 'plain', { vcluster: { valuesOverrides: {} } }), 403, 'admin_required');
    expect((await cluster.get('plain')).spec.vcluster).to.deep.equal({ kubernetesVersion: 'v1.32.1', valuesOverrides });
    expect(JSON.stringify([seen, await cluster.audit()])).to.not.include('a-secret');
  });

  it('lets each caller do what their role on the tenant allows', async () => {
    const owner = await asNewUser(hub);
    await ok(
      cluster.create(hub.api, 'atlas', {
        owner: owner.me.user.username.toUpperCase(),
        team: team.id,
        resources: QUOTA,
      }),
    );
    await cluster.sync();
    const uiToken = await ok(hub.api.createToken({ body: { role: 'ui', description: 'console', reason } }));
    const stranger = await (await addTeam(hub)).member('operator');
    const callers = [
      ['owner', owner, [200, 200, 200, 403, 403]],
      ["team's operator", alice, [200, 200, 200, 200, 201]],
      ["team's viewer", await team.member('viewer'), [200, 403, 403, 403, 403]],
      ["another team's operator", stranger, [404, 404, 404, 404, 403]],
      ['viewer of the fleet', await asNewUser(hub), [404, 404, 404, 404, 403]],
      ['operator of the fleet', await asNewUser(hub, { role: 'operator' }), [404, 404, 404, 404, 201]],
      ['ui token', hub.as(uiToken.value), [200, 403, 403, 403, 403]],
    ];
    for (const [index, [who, api, expected]] of callers.entries()) {
      const replies = [
        await api.getTenant(cluster.at('atlas')),
        await api.getTenantKubeconfig(cluster.at('atlas')),
        await cluster.update(api, 'atlas', { expiresAt: inSeconds(1e6) }),
        await cluster.update(api, 'atlas', { resources: { cpu: 5 + index } }),
        await cluster.create(api, unique('more'), { team: team.id }),
      ];
      expect(
        replies.map(({ status }) => status),
        who,
      ).to.deep.equal(expected);
      if (expected[0] === 200) expect(replies[0].body.mayUse, who).to.equal(expected[1] === 200);
      expect((await cluster.names(api)).includes('atlas'), who).to.equal(expected[0] === 200);
    }
    await expectProblem(stranger.deleteTenant(cluster.at('atlas')), 404, 'not_found');
  });

  it('protects a tenant from deletion, and from a change that is based on an old version', async () => {
    await ok(cluster.create(alice, 'atlas', { deletionProtection: true }));
    await expectProblem(hub.api.deleteTenant(cluster.at('atlas')), 409, 'deletion_protected');
    await ok(cluster.update(alice, 'atlas', { deletionProtection: false }));
    const stale = { ...cluster.at('atlas'), headers: { 'if-match': '"1"' } };
    await expectProblem(alice.updateTenant({ ...stale, body: { spec: { sleep: true } } }), 412, 'version_conflict');
    await expectProblem(alice.deleteTenant(stale), 412, 'version_conflict');
    await ok(alice.deleteTenant(cluster.at('atlas')));
    expect(await cluster.names()).to.deep.equal([]);
  });

  it('stores a kubeconfig encrypted, follows its renewal, and passes on none that runs a program', async () => {
    await ok(cluster.create(alice, 'atlas'));
    await cluster.sync();
    const download = () => alice.getTenantKubeconfig(cluster.at('atlas'));
    await ok(download());
    const stored = await hub.db('tenants').where({ cluster: cluster.name });
    expect(JSON.stringify([stored, hub.logs, await cluster.audit()])).to.not.include('a-secret-token');

    await hub.db('tenants').where({ cluster: cluster.name }).update({ kubeconfig: 'v1.of.another.key' });
    await expectProblem(download(), 409, 'not_ready');
    await cluster.sync();
    await ok(download());

    cluster.put('atlas', { kubeconfig: kubeconfigText('renewed') });
    await cluster.sync();
    expect(await ok(download())).to.include('token: renewed');
    cluster.put('atlas', { kubeconfig: kubeconfigText('x', 'exec: { command: "true" }') });
    await cluster.sync();
    expect((await expectProblem(download(), 409, 'unsafe_kubeconfig')).detail).to.include('exec');
  });

  it('deletes neither a team nor a cluster from under its tenants', async () => {
    const { id } = await addTeam(hub);
    await ok(cluster.create(hub.api, 'atlas', { team: id }));
    await cluster.sync();
    const removal = { headers: { 'if-match': '1' }, body: { reason } };
    const deleteTeam = () => hub.api.deleteTeam({ ...removal, path: { teamId: id } });
    expect((await expectProblem(deleteTeam(), 409, 'has_tenants')).detail).to.include(`${cluster.name}/atlas`);
    await ok(cluster.update(hub.api, 'atlas', { team: team.id }));
    await ok(deleteTeam());

    await expectProblem(hub.api.deleteCluster({ ...removal, ...cluster.at() }), 409, 'has_tenants');
    await ok(hub.api.deleteCluster({ ...removal, ...cluster.at(), query: { keepTenants: true } }));
    expect((await cluster.audit('ClusterDeleted'))[0].before.tenantsLeftRunning).to.deep.equal(['atlas']);
    expect(await hub.db('tenant_periods').where({ cluster: cluster.name, ended_at: null })).to.deep.equal([]);
    const again = await addCluster(hub, cluster.name);
    expect(await again.config()).to.deep.include({ items: [], tombstones: [] });
  });
});
