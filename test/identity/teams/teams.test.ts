import { expect } from 'chai';
import { registerSampleTeams } from '../../../modules/identity/hub/sample.ts';
import { assignTeams } from '../../../modules/rightsizing/hub/teams.ts';
import { ifMatch, reason, statusesOf } from '../../rightsizing/hub/fixtures.ts';
import { asNewUser, expectProblem, ok, rerun } from '../../support/api.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';
import { addCluster, addTeam, changeTeam } from './fixtures.ts';

onEachEngine('Teams', (newStorage) => {
  const hub = useHub(newStorage);
  const listed = async (call, field) => (await ok(call)).items.map((item) => item[field]);

  it('are absent from the summary until there is one, and the sample gets its own only once', async () => {
    expect(await ok(hub.api.getSummary())).to.not.have.property('teams');
    await registerSampleTeams(hub.modules.identity);
    const ids = await listed(hub.api.listTeams(), 'id');
    expect(ids).to.deep.equal(['commerce', 'data', 'payments', 'platform']);
    for (const id of ids) await changeTeam(hub, 'deleteTeam', id);
    await registerSampleTeams(hub.modules.identity);
    expect(await listed(hub.api.listTeams(), 'id')).to.deep.equal([]);
  });

  it('are created, replaced, deleted and created again, with an audit entry each time', async () => {
    const path = { teamId: 'life' };
    const fields = { displayName: 'Life', description: 'd', namespaces: ['a*'], clusters: ['b'], ownerValues: ['L'] };
    const created = await addTeam(hub, 'life', { ...fields, namespaceLabels: { 'example.com/x': 'y' } });
    expect(created).to.deep.include({ ...fields, version: 1, workloads: 0 });
    expect(await ok(hub.api.getTeam({ path }))).to.deep.equal(created);
    await expectProblem(hub.api.createTeam({ body: { id: 'life', reason } }), 409, 'already_exists');

    const replaced = await changeTeam(hub, 'updateTeam', 'life', { id: 'life' });
    expect(replaced).to.deep.include({ displayName: 'life', namespaces: [], namespaceLabels: {}, version: 2 });
    expect(replaced).to.not.have.property('description');
    for (const operation of [hub.api.updateTeam, hub.api.deleteTeam]) {
      await expectProblem(operation({ path, body: { reason } }), 428, 'precondition_required');
      await expectProblem(operation({ path, headers: ifMatch(1), body: { reason } }), 412, 'version_conflict');
    }

    await changeTeam(hub, 'deleteTeam', 'life');
    await expectProblem(hub.api.getTeam({ path }), 404, 'not_found');
    for (const operation of [hub.api.updateTeam, hub.api.deleteTeam]) {
      await expectProblem(operation({ path, headers: ifMatch(3), body: { reason } }), 404, 'not_found');
    }
    expect(await addTeam(hub, 'life')).to.include({ version: 4 });
    expect(
      await listed(hub.api.queryConfigAudit({ query: { targetId: 'life', order: 'asc' } }), 'action'),
    ).to.deep.equal(['TeamCreated', 'TeamUpdated', 'TeamDeleted', 'TeamCreated']);
  });

  it('refuse bad ids and selectors', async () => {
    for (const id of [undefined, '', 'Upper', '-a', 'a'.repeat(64), 'unassigned']) {
      await expectProblem(hub.api.createTeam({ body: { id, reason } }), 400, 'invalid_team_id');
    }
    const rename = { path: { teamId: 'a' }, headers: ifMatch(1), body: { id: 'b', reason } };
    await expectProblem(hub.api.updateTeam(rename), 400, 'invalid_team_id');
    await expectProblem(hub.api.getTeam({ path: { teamId: 'Upper' } }), 400, 'invalid_team_id');
    for (const fields of [
      { namespaces: ['[a-'] },
      { namespaces: ['a'.repeat(254)] },
      { clusters: [''] },
      { ownerValues: [''] },
      { ownerValues: ['two words'] },
      { namespaceLabels: { 'a b': 'c' } },
      { namespaceLabels: { a: '*' } },
      { namespaceLabels: Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`k${at}`, 'v'])) },
    ]) {
      const call = hub.api.createTeam({ body: { id: 'bad', reason, ...fields } });
      expect((await expectProblem(call, 400, 'invalid_selector')).detail).to.include(Object.keys(fields)[0]);
    }
  });

  it('let one of twenty racing updates through', async () => {
    await addTeam(hub, 'race');
    const update = () => hub.api.updateTeam({ path: { teamId: 'race' }, headers: ifMatch(1), body: { reason } });
    expect(await statusesOf(Array.from({ length: 20 }, update))).to.deep.equal([200, ...Array(19).fill(412)]);
  });

  it('get workloads from runs, labels and changes of the rules', async () => {
    await addTeam(hub, 'by-name', { namespaces: ['flow'] });
    await addTeam(hub, 'by-label', { ownerValues: ['Alias'] });
    const cluster = await addCluster(hub, 'flow', ['flow/a', 'flow/b', 'else/c']);
    const teams = () => Promise.all(['flow/a', 'flow/b', 'else/c'].map(cluster.teamOf));
    expect(await teams()).to.deep.equal(['by-name', 'by-name', 'unassigned']);

    await cluster.report('flow/a', { labels: { team: 'Alias' } });
    await cluster.report('else/c', { namespaceLabels: { team: 'by-label' } });
    await cluster.report('flow/a', { phase: 'Blocked' });
    await rerun(hub.api, 'flow');
    expect(await teams()).to.deep.equal(['by-label', 'by-name', 'by-label']);

    await cluster.report('else/c', { namespaceLabels: {} });
    await changeTeam(hub, 'deleteTeam', 'by-label');
    expect(await teams()).to.deep.equal(['by-name', 'by-name', 'unassigned']);
    await changeTeam(hub, 'updateTeam', 'by-name', { namespaces: ['else'], clusters: ['flow'] });
    expect(await teams()).to.deep.equal(['unassigned', 'unassigned', 'by-name']);
  });

  it('follow another owner label from the next start', async () => {
    await addTeam(hub, 'squad');
    const cluster = await addCluster(hub, 'relabel', ['relabel/a']);
    await cluster.report('relabel/a', { labels: { 'example.com/squad': 'squad' } });
    expect(await cluster.teamOf('relabel/a')).to.equal('unassigned');
    const restarted = { ...hub.modules.rightsizing, identity: { options: { ownerLabel: 'example.com/squad' } } };
    await hub.db.transaction((tx) => assignTeams(restarted, tx));
    expect(await cluster.teamOf('relabel/a')).to.equal('squad');
  });

  it('cost one query, and no write, when a report brings nothing new', async () => {
    const cluster = await addCluster(hub, 'quiet', ['quiet/a']);
    await cluster.report('quiet/a', { labels: { team: 'nobody' } });
    const statements = [];
    await hub.db.transaction(async (tx) => {
      tx.on('query', ({ sql }) => statements.push(sql.split(' ')[0]));
      await assignTeams(hub.modules.rightsizing, tx, 'quiet');
      expect(statements).to.deep.equal(['select']);
    });
  });

  it('miss no workload that is reported while the rules change', async () => {
    const cluster = await addCluster(hub, 'busy', ['busy/a']);
    const reports = Array.from({ length: 12 }, (_, at) => () => cluster.report(`busy/w${at}`));
    const calls = reports.toSpliced(4, 0, () => addTeam(hub, 'busy', { namespaces: ['busy'] }));
    await Promise.all(calls.map((call) => call()));
    expect(await ok(hub.api.getTeam({ path: { teamId: 'busy' } }))).to.include({ workloads: 13 });
  });

  it('keep the history of a workload that is gone', async () => {
    await addTeam(hub, 'keeper');
    const cluster = await addCluster(hub, 'gone', ['gone/stays']);
    await cluster.report('gone/job', { labels: { team: 'keeper' } });
    await cluster.send('gone/job');
    const fullReport = () => ({ fullReport: { id: crypto.randomUUID(), complete: true } });
    for (let missed = 0; missed < 2; missed++) await cluster.report(undefined, undefined, fullReport());
    await expectProblem(hub.api.getWorkload({ path: { id: cluster.idOf('gone/job') } }), 404, 'workload_not_found');

    await addTeam(hub, 'landlord', { namespaces: ['gone'] });
    const keeper = await asNewUser(hub, { scope: 'teams', teamRoles: [{ team: 'keeper', role: 'viewer' }] });
    expect(await listed(keeper.queryAudit(), 'workloadId')).to.deep.equal([cluster.idOf('gone/job')]);
  });

  describe('with users of their own', () => {
    let shared, red, blue;
    const savingsOf = async (query) =>
      (await ok(hub.api.listWorkloads({ query }))).items.reduce((sum, row) => sum + row.monthlySavingsUSD.total, 0);

    before(async () => {
      for (const id of ['red', 'blue']) await addTeam(hub, id, { namespaces: [id] });
      shared = await addCluster(hub, 'shared', ['red/a', 'red/b', 'blue/c', 'grey/d']);
      await addCluster(hub, 'blue-only', ['blue/e']);
      red = await asNewUser(hub, { scope: 'teams', teamRoles: [{ team: 'red', role: 'operator' }] });
      blue = await asNewUser(hub, { scope: 'teams', teamRoles: [{ team: 'blue', role: 'viewer' }] });
    });

    async function expectTotals(user, team, workloads) {
      const savings = await savingsOf({ team });
      const summary = await ok(user.getSummary());
      const { items, unassigned } = await ok(user.listTeams());
      expect([summary.teams.length, items.length, unassigned]).to.deep.equal([1, 1, undefined]);
      for (const totals of [summary.fleet, summary.teams[0], items[0]]) {
        expect(totals.workloads).to.equal(workloads);
        expect(totals.monthlySavingsUSD.total).to.be.closeTo(savings, 0.001);
      }
      const { series } = await ok(user.getSavingsTrend());
      expect(series[0].points.at(-1).total).to.be.closeTo(savings, 0.001);
      expect((await ok(user.getWorkloadFacets())).teams).to.deep.equal([{ value: team, count: workloads }]);
    }

    it('add up to the fleet, with unassigned last', async () => {
      const { fleet, teams } = await ok(hub.api.getSummary());
      const { items, unassigned, ownerLabel } = await ok(hub.api.listTeams());
      expect(teams.map(({ team }) => team)).to.deep.equal([...items.map(({ id }) => id), 'unassigned']);
      expect(teams.reduce((sum, { workloads }) => sum + workloads, 0)).to.equal(fleet.workloads);
      expect(teams.at(-1)).to.deep.include(unassigned);
      expect(ownerLabel).to.equal('team');
    });

    it('count only their own workloads, and list only the clusters where those run', async () => {
      await expectTotals(red, 'red', 2);
      const clusters = (await ok(red.listClusters())).items;
      expect(clusters.map(({ name, counts }) => [name, counts.workloads])).to.deep.equal([['shared', 2]]);
      for (const call of [red.getSummary(), red.getFleetAutomation()]) {
        expect((await ok(call)).clusters.map(({ cluster }) => cluster)).to.deep.equal(['shared']);
      }
      expect(await ok(red.listWorkloads({ query: { team: ['blue', 'unassigned'] } }))).to.include({ total: 0 });
    });

    it('find no other team or its workloads, and are refused a change to them', async () => {
      await expectProblem(red.getTeam({ path: { teamId: 'blue' } }), 404, 'not_found');
      for (const id of ['blue/c', 'grey/d'].map(shared.idOf)) {
        await expectProblem(red.getWorkload({ path: { id } }), 404, 'workload_not_found');
        const override = { path: { id }, body: { spec: { cpu: { mode: 'off' } }, reason } };
        await expectProblem(red.putWorkloadOverride(override), 403, 'scope_forbidden');
      }
    });

    it('hand over events, audit entries and savings with a workload', async () => {
      const id = shared.idOf('red/a');
      await shared.send('red/a');
      await ok(red.putWorkloadOverride({ path: { id }, body: { spec: { cpu: { mode: 'off' } }, reason } }));
      const entriesOf = async (user) => [
        (await ok(user.queryAudit())).items.length,
        (await ok(user.queryConfigAudit({ query: { workloadId: id } }))).items.length,
      ];
      expect([await entriesOf(red), await entriesOf(blue)].flat()).to.deep.equal([1, 1, 0, 0]);

      await shared.report('red/a', { labels: { team: 'blue' } });
      expect([await entriesOf(red), await entriesOf(blue)].flat()).to.deep.equal([0, 0, 1, 1]);
      await expectTotals(red, 'red', 1);
      await expectTotals(blue, 'blue', 3);
    });

    it('get the events that came before their workload was known', async () => {
      await shared.send('red/early');
      await shared.report('red/early');
      expect(await listed(red.queryAudit(), 'workloadId')).to.deep.equal([shared.idOf('red/early')]);
    });

    it('take the roles with them when they are deleted, for good', async () => {
      await changeTeam(hub, 'deleteTeam', 'red');
      await addTeam(hub, 'red', { namespaces: ['red'] });
      expect(await ok(red.listWorkloads())).to.include({ total: 0 });
      expect(await listed(red.listClusters(), 'name')).to.deep.equal([]);
    });
  });
});
