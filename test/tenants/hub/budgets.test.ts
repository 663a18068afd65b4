import { expect } from 'chai';
import { asNewUser, expectProblem, ok } from '../../support/api.ts';
import { onEachEngine, startTestHub } from '../../support/hub.ts';
import { addCluster, addTeam, useSharedHub } from './fixtures.ts';

const cpu = (amount) => ({ resources: { cpu: amount } });

onEachEngine("a team's budget", (_, engine) => {
  const hub = useSharedHub(engine);
  let team, alice, east, west;
  beforeEach(async () => {
    team = await addTeam(hub);
    alice = await team.member('operator');
    [east, west] = [await addCluster(hub), await addCluster(hub)];
    await team.setBudget({ cpu: '10' });
  });
  const shown = async () => (await ok(alice.listTenantBudgets())).items;

  it('caps the sum of quotas across clusters, until a tenant has really gone', async () => {
    await ok(east.create(alice, 'a', { resources: { cpu: '6', memory: '1536Mi' } }));
    await east.sync();
    const { detail } = await expectProblem(west.create(alice, 'b', cpu('4001m')), 409, 'budget_exceeded');
    expect(detail).to.include('spec.resources.cpu').and.include('is 10, and its other tenants leave 4.');
    await ok(west.create(alice, 'b', cpu(4)));
    const used = { cpu: '10', memory: '1536Mi', storage: '0' };
    expect(await shown()).to.deep.equal([{ team: team.id, limits: { cpu: '10' }, used, tenants: 2, uncapped: 0 }]);

    await ok(east.update(alice, 'a', { sleep: true }));
    await ok(alice.deleteTenant(east.at('a')));
    await expectProblem(west.update(alice, 'b', cpu('5')), 409, 'budget_exceeded');
    await east.sync();
    await ok(west.update(alice, 'b', cpu('10')));
  });

  it('cannot be dodged by leaving out the team or a quota', async () => {
    await expectProblem(east.create(alice, 'a', { resources: { memory: '1Gi' } }), 400, 'invalid_spec');
    for (const none of [undefined, '', 'unassigned'])
      await expectProblem(east.create(alice, 'a', { team: none, ...cpu('11') }), 409, 'budget_exceeded');
    await ok(east.create(alice, 'a', cpu('1')));
    await expectProblem(east.update(alice, 'a', cpu('')), 400, 'invalid_spec');

    const other = await addTeam(hub);
    await expectProblem(east.create(alice, 'b', { team: other.id }), 403, 'scope_forbidden');
    await ok(east.create(hub.api, 'b', { team: other.id, ...cpu('10') }));
    await expectProblem(east.update(hub.api, 'b', { team: team.id }), 409, 'budget_exceeded');
    const teamRoles = [team, other].map(({ id }) => ({ team: id, role: 'operator' }));
    await expectProblem(east.create(await asNewUser(hub, { teamRoles }), 'c', cpu('1')), 400, 'invalid_spec');

    const teamless = await asNewUser(hub, { role: 'operator' });
    expect((await expectProblem(west.create(teamless, 'c'), 400, 'invalid_spec')).detail).to.include('spec.team');
    const setUnassigned = (limits) => ok(hub.api.setTenantBudget({ path: { teamId: 'unassigned' }, body: { limits } }));
    await setUnassigned({ storage: '1Pi' });
    await ok(west.create(teamless, 'c'));
    await setUnassigned({});
  });

  it('counts tenants made with kubectl, and lets a team that is over it shrink', async () => {
    await ok(east.create(alice, 'a', cpu('4')));
    east.put('big', { spec: { owner: 'ops', team: team.id, ...cpu('20') } });
    east.put('open', { spec: { owner: 'ops', team: team.id } });
    await east.sync();
    expect((await shown())[0]).to.nested.include({ 'used.cpu': '24', tenants: 3, uncapped: 1 });
    await ok(east.update(alice, 'a', { ...cpu('3'), displayName: 'Smaller' }));
    await expectProblem(east.update(alice, 'a', cpu('4')), 409, 'budget_exceeded');
  });

  it('is audited, and needs a team and quantities', async () => {
    const set = (teamId, limits) => hub.api.setTenantBudget({ path: { teamId }, body: { limits } });
    await expectProblem(set('nobody', { cpu: '1' }), 404, 'not_found');
    for (const limits of [{ cpu: 'many' }, { cpus: '1' }])
      await expectProblem(set(team.id, limits), 400, 'invalid_limits');
    await team.setBudget({ cpu: '10000m' });
    await team.setBudget({});
    const { items } = await ok(alice.queryConfigAudit({ query: { action: 'TenantBudgetSet', order: 'asc' } }));
    expect(items.map(({ after }) => after)).to.deep.equal([{ cpu: '10' }, {}]);
  });

  it('holds under racing requests, on two replicas where the engine has them', async () => {
    const second = engine === 'PostgreSQL' ? await startTestHub(hub.storage) : undefined;
    const replicas = [hub.api, second?.api ?? hub.api];
    const clusters = [east, west, await addCluster(hub)];
    const race = async (length, call) => {
      const replies = await Promise.all(
        Array.from({ length }, (_, at) => call(replicas[at % 2], clusters[at % 3], at)),
      );
      expect(replies.filter(({ status }) => status >= 300 && status !== 409)).to.deep.equal([]);
      return replies.filter(({ status }) => status < 300).map(({ body }) => body);
    };
    try {
      const made = await race(18, (api, cluster, at) => cluster.create(api, `t${at}`, { team: team.id, ...cpu('3') }));
      expect(made).to.have.length(3);
      const grown = await race(3, (api, _, at) =>
        api.updateTenant({
          path: { cluster: made[at].cluster, name: made[at].metadata.name },
          body: { spec: cpu('4') },
        }),
      );
      expect(grown).to.have.length(1);
      expect((await shown())[0].used.cpu).to.equal('10');
      expect(await race(6, (api) => east.create(api, 'same', {}))).to.have.length(1);
    } finally {
      await second?.stop();
    }
  });
});
