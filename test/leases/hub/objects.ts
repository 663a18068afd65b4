import { expect } from 'chai';
import fc from 'fast-check';
import { parseSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { selects } from '../../../platform/domain/kubernetes/selectors.ts';
import { allPages, asNewUser, expectProblem, ok } from '../../support/api.ts';
import { newLab } from '../support/labs.ts';
import { labelSets, selectorTexts } from './selectors.ts';

export function objectTests(hub) {
  let lab;
  beforeEach(() => (lab = newLab(hub)));
  const trail = async (name) => (await ok(hub.api.queryConfigAudit({ query: { targetId: name, order: 'asc' } }))).items;

  for (const [noun, plural, spec] of [
    ['Exporter', 'Exporters', { enabled: false }],
    ['Client', 'Clients', { username: 'ada' }],
    ['AccessPolicy', 'AccessPolicies', { policies: [{ priority: 3, from: [{ clientSelector: {} }] }] }],
  ]) {
    it(`creates, lists, changes and deletes ${plural}, with versions and an audit trail`, async () => {
      const [create, get, update, remove] = ['create', 'get', 'update', 'delete'].map((verb) => hub.api[verb + noun]);
      const [path, body] = [lab.pathOf('one'), { metadata: { name: 'one', labels: { a: 'b' } }, spec }];
      const created = await ok(create({ path, body }));
      expect(created).to.deep.include({ spec, origin: 'hub' });
      await expectProblem(create({ path, body }), 409, 'already_exists');
      await expectProblem(
        create({ path, body: { ...body, metadata: { name: 'two', labels: { a: '!' } } } }),
        400,
        'invalid_metadata',
      );
      expect((await ok(hub.api[`list${plural}`]({ path, query: { labelSelector: 'a=b' } }))).items).to.deep.equal([
        created,
      ]);

      const edit = { path, headers: { 'if-match': '"1"' }, body: { ...created, metadata: { labels: { a: 'c' } } } };
      expect((await ok(update(edit))).metadata).to.deep.include({ generation: 2, labels: { a: 'c' } });
      await expectProblem(update(edit), 412, 'version_conflict');
      await ok(remove({ path }));
      await expectProblem(get({ path }), 404, 'not_found');
      const actions = (await trail(`${lab.namespace}/one`)).map(({ action }) => action);
      expect(actions).to.deep.equal(['Created', 'Updated', 'Deleted'].map((verb) => noun + verb));
    });
  }

  it('selects in SQL what the scheduler selects', async () => {
    const labels = fc.sample(labelSets, { seed: 1, numRuns: 12 });
    for (const [index, one] of labels.entries()) {
      await ok(hub.api.createExporter({ path: lab.path, body: { metadata: { name: `e${10 + index}`, labels: one } } }));
    }
    for (const labelSelector of fc.sample(selectorTexts, { seed: 2, numRuns: 30 })) {
      const found = await allPages(hub.api.listExporters, { path: lab.path, query: { labelSelector, limit: 8 } });
      const expected = labels.filter((one) => selects(parseSelector(labelSelector), one));
      expect(
        found.map(({ metadata }) => metadata.labels),
        labelSelector,
      ).to.deep.equal(expected);
    }
  });

  it('revokes a token when it is rotated, and shows it nowhere else', async () => {
    const ci = await lab.addClient('ci');
    const exporterToken = await lab.defineExporter('bench');
    await lab.addClient('other');
    await expectProblem(ci.issueClientCredential({ path: lab.pathOf('other') }), 403, 'client_forbidden');
    await expectProblem(hub.as(exporterToken).listLeases({ path: lab.path }), 401, 'invalid_token');
    const { token } = await ok(ci.issueClientCredential({ path: lab.pathOf('ci') }));
    await expectProblem(ci.listLeases({ path: lab.path }), 401, 'invalid_token');
    await ok(hub.as(token).listLeases({ path: lab.path }));

    const entries = await trail(`${lab.namespace}/ci`);
    expect(entries.at(-1)).to.deep.include({
      action: 'CredentialRotated',
      actor: { type: 'token', name: `client:${lab.namespace}/ci`, role: 'client' },
    });
    expect(JSON.stringify([entries, hub.logs, await hub.db('lease_clients')])).to.not.include(token.split('.')[2]);
  });

  it("shows a namespace to its team and to its Clients' users, and lets a user act as their Client", async () => {
    const [own, other] = ['own', 'other'].map((name) => `${name}-${lab.namespace}`);
    for (const id of [own, other]) await ok(hub.api.createTeam({ body: { id, reason: 'test' } }));
    const userOf = (team) => asNewUser(hub, { username: team, scope: 'teams', teamRoles: [{ team, role: 'viewer' }] });
    const [member, stranger] = [await userOf(own), await userOf(other)];
    await lab.configure({ team: own });
    await lab.addExporter('bench');
    const ask = (user) =>
      user.createLease({
        path: lab.path,
        body: { spec: { clientRef: {}, exporterRef: { name: 'bench' }, duration: '1m' } },
      });
    const seenBy = async (user) => (await ok(user.listLeaseNamespaces())).items.map(({ name }) => name);

    expect([await seenBy(member), await seenBy(stranger)]).to.deep.equal([[lab.namespace], []]);
    for (const call of ['getLeaseNamespace', 'listLeases', 'listExporters', 'listClients', 'listAccessPolicies']) {
      await ok(member[call]({ path: lab.path }));
      await expectProblem(stranger[call]({ path: lab.path }), 404, 'not_found');
    }
    await expectProblem(ask(stranger), 404, 'not_found');
    await expectProblem(ask(member), 400, 'invalid_client');

    await lab.addClient('visitor', {}, { username: other, team: other });
    expect(await seenBy(stranger)).to.deep.equal([lab.namespace]);
    const lease = await ok(ask(stranger));
    expect(lease.spec.clientRef.name).to.equal('visitor');
    await expectProblem(member.releaseLease({ path: lab.pathOf(lease) }), 403, 'not_owner');
    await ok(stranger.releaseLease({ path: lab.pathOf(lease) }));
  });

  it('binds a namespace only to what exists, and deletes it only when it is empty', async () => {
    const put = (spec) => hub.api.putLeaseNamespace({ path: lab.path, body: { spec } });
    await expectProblem(put({ team: 'nobody' }), 400, 'unknown_team');
    await expectProblem(put({ cluster: 'nowhere' }), 400, 'unknown_cluster');
    await expectProblem(hub.api.getLeaseNamespace({ path: lab.path }), 404, 'not_found');
    expect(await ok(put({ maxWait: '90m' }))).to.deep.equal({
      name: lab.namespace,
      version: 1,
      spec: { maxWait: '1h30m0s' },
    });

    await (await lab.addClient('ci')).take();
    await expectProblem(hub.api.deleteLeaseNamespace({ path: lab.path }), 409, 'namespace_not_empty');
    await ok(hub.api.deleteClient({ path: lab.pathOf('ci') }));
    await ok(hub.api.deleteLeaseNamespace({ path: lab.path }));
    await ok(put({}));
    expect((await ok(hub.api.listLeases({ path: lab.path, query: { state: 'all' } }))).items).to.deep.equal([]);
    const actions = (await trail(lab.namespace)).map(({ action }) => action);
    expect(actions).to.deep.equal(['LeaseNamespaceCreated', 'LeaseNamespaceDeleted', 'LeaseNamespaceCreated']);
  });
}
