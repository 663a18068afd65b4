import { expect } from 'chai';
import { ifMatch, reason } from '../rightsizing/hub/fixtures.ts';
import { allPages, asNewUser, expectProblem, ok, PASSWORD } from '../support/api.ts';
import { makeCertificate } from '../support/certificates.ts';
import { onEachEngine, useHub } from '../support/hub.ts';
import { createObjects, WORKLOAD } from '../support/objects.ts';

const NOWHERE = 'https://127.0.0.1:9';
const SECRET = 'a-secret-that-no-entry-holds';

onEachEngine('the audit log', (newStorage) => {
  const hub = useHub(newStorage, { sample: true });
  let made;
  before(async () => (made = await createObjects(hub.api)));

  const entries = (api, query) => allPages(api.queryConfigAudit, { query: { order: 'asc', ...query } });
  /** Without what the hub's own jobs write meanwhile. */
  async function entriesOf(work) {
    const earlier = new Set((await entries(hub.api)).map(({ id }) => id));
    await work();
    const added = (await entries(hub.api)).filter(({ id }) => !earlier.has(id));
    expect(JSON.stringify(added)).to.not.include(SECRET);
    return added.filter(({ actor, target }) => actor.type !== 'system' || target.type === 'approval');
  }
  /** Gives a function that saves the next version of `object`. */
  function saver(operation, path, { version }, base) {
    return async (fields) => {
      const body = { ...base, ...fields, reason };
      ({ version } = await ok(hub.api[operation]({ path, headers: ifMatch(version), body })));
    };
  }
  const redactedBy = async (work) => (await entriesOf(work)).map(({ after }) => after.redactedChanges);

  it('shows entries about users and tokens to admins alone, under every filter', async () => {
    const teamRoles = [{ team: 'shop', role: 'operator' }];
    const readers = [
      hub.as(made.createToken.value),
      await asNewUser(hub, { role: 'viewer' }),
      await asNewUser(hub, { role: 'operator' }),
      await asNewUser(hub, { scope: 'teams', teamRoles }),
    ];
    const filters = [
      {},
      { targetType: ['user', 'token'] },
      { action: ['UserCreated', 'TokenCreated'] },
      { targetId: 'dana' },
      { actor: 'token:1' },
    ];
    const isPrivate = ({ target }) => ['user', 'token'].includes(target.type);
    const admin = await asNewUser(hub, { role: 'admin' });
    for (const filter of filters) {
      expect((await entries(admin, filter)).some(isPrivate), JSON.stringify(filter)).to.equal(true);
      for (const reader of readers) expect((await entries(reader, filter)).filter(isPrivate)).to.deep.equal([]);
    }
    for (const reader of readers) expect(await entries(reader, { action: 'TeamCreated' })).to.not.have.length(0);
  });

  it("names a channel's changed URL and secret, and shows neither", async () => {
    const channel = made.createNotificationChannel;
    const base = { name: channel.name, type: 'webhook' };
    const save = saver('updateNotificationChannel', { channelId: channel.id }, channel, base);
    const both = { url: `${NOWHERE}/${SECRET}`, secret: SECRET };
    expect(await redactedBy(() => save(both))).to.deep.equal([['secret', 'url']]);
    expect(await redactedBy(() => save(both))).to.deep.equal([]);
    expect(await redactedBy(() => save({ url: `${both.url}?2` }))).to.deep.equal([['url']]);
    expect(await redactedBy(() => save({ secret: `${SECRET}-2` }))).to.deep.equal([['secret']]);
    expect(await redactedBy(() => save({ enabled: false }))).to.deep.equal([undefined]);
  });

  it("names a datasource's changed credentials and certificates", async () => {
    const source = made.createDatasource;
    const base = { name: source.name, type: 'prometheus', url: NOWHERE };
    const save = saver('updateDatasource', { datasourceId: source.id }, source, base);
    const saveAuth = (auth) => redactedBy(() => save({ auth: { type: 'bearer', ...auth } }));
    const [first, second] = [await makeCertificate('first'), await makeCertificate('second')];
    expect(await saveAuth({ token: SECRET })).to.deep.equal([['token']]);
    expect(await saveAuth({ token: SECRET })).to.deep.equal([]);
    expect(await saveAuth({ tls: { caCert: first.cert } })).to.deep.equal([['caCert']]);
    expect(await saveAuth({ tls: { caCert: second.cert } })).to.deep.equal([['caCert']]);
    const client = { clientCert: first.cert, clientKey: first.key };
    expect(await saveAuth({ tls: client })).to.deep.equal([['clientCert', 'clientKey']]);
    expect((await saveAuth({ type: 'basic', username: 'a', password: SECRET }))[0]).to.include('password');
  });

  it('treats a header that is named like a credential as one', async () => {
    const base = { name: 'gateway', type: 'prometheus', url: NOWHERE };
    const body = { ...base, headers: { 'X-Api-Key': 'first', 'X-Scope-OrgID': 'eu' }, reason };
    const source = await ok(hub.api.createDatasource({ body }));
    const { id, headers } = source;
    expect(headers).to.deep.equal({ 'X-Api-Key': '(hidden)', 'X-Scope-OrgID': 'eu' });
    const path = { datasourceId: id };
    const save = saver('updateDatasource', path, source, base);
    const rotate = () => save({ headers: { ...headers, 'X-Api-Key': SECRET } });
    expect(await redactedBy(rotate)).to.deep.equal([['headers.X-Api-Key']]);
    expect(await redactedBy(() => save({ headers }))).to.deep.equal([]);
    expect((await hub.db('datasources').where({ id }).first()).settings.headers).to.include({ 'X-Api-Key': SECRET });
    const raw = { headers: { 'X-Api-Key': SECRET } };
    const stored = hub.db('config_changes').where({ target_id: id, action: 'DatasourceCreated' });
    const [{ after: masked }] = await stored.clone().select('after');
    await stored.clone().update({ after: JSON.stringify(raw) });
    const { items } = await ok(hub.api.queryConfigAudit({ query: { targetId: id, action: ['DatasourceCreated'] } }));
    expect(items[0].after).to.deep.equal({ headers: { 'X-Api-Key': '(hidden)' } });
    await stored.update({ after: JSON.stringify(masked) });
    const moved = { ...body, headers, url: `${NOWHERE}/other` };
    await expectProblem(hub.api.updateDatasource({ path, headers: ifMatch(3), body: moved }), 400, 'secret_required');
  });

  it("names a changed password, and a tenant's changed chart values", async () => {
    const user = await asNewUser(hub);
    const body = { currentPassword: PASSWORD, newPassword: SECRET };
    expect(await redactedBy(() => ok(user.changeOwnPassword({ body })))).to.deep.equal([['password']]);

    const save = saver('updateTenant', { cluster: 'east', name: 'one' }, made.createTenant);
    const override = (value) => save({ spec: { vcluster: { valuesOverrides: { password: value } } } });
    await override('first');
    expect(await redactedBy(() => override(SECRET))).to.deep.equal([['valuesOverrides']]);
    expect(await redactedBy(() => override(SECRET))).to.deep.equal([]);
  });

  it('has no entry for a save that changes nothing', async () => {
    const { createPolicy: policy, createNotificationRule: rule, putWorkloadOverride: override } = made;
    const { name, eventTypes, channelIds } = rule;
    const lab = await ok(hub.api.getLeaseNamespace({ path: { namespace: 'lab' } }));
    const saves = [
      saver('updateUser', { username: 'dana' }, made.createUser, { role: 'viewer', disabled: false }),
      saver('updateCluster', { cluster: 'east' }, made.createCluster.cluster, { environment: 'prod' }),
      saver('updateTeam', { teamId: 'shop' }, made.createTeam, { namespaces: ['shop'] }),
      saver('updatePolicy', { policyId: policy.id }, policy, { type: 'policy', name: policy.name, spec: policy.spec }),
      saver('putWorkloadOverride', { id: WORKLOAD }, override, { spec: { cpu: override.spec.cpu } }),
      saver('updateNotificationRule', { ruleId: rule.id }, rule, { name, eventTypes, channelIds }),
      saver('putLeaseNamespace', { namespace: 'lab' }, lab, { spec: lab.spec }),
    ];
    for (const save of saves) expect(await entriesOf(save)).to.deep.equal([]);
  });

  it('records the roles and the budget that go with a team', async () => {
    const path = { teamId: 'ml' };
    await ok(hub.api.createTeam({ body: { id: 'ml', namespaces: ['ml'], reason } }));
    await ok(hub.api.setTenantBudget({ path, body: { limits: { cpu: '8' }, reason } }));
    const teamRoles = [
      { team: 'ml', role: 'operator' },
      { team: 'shop', role: 'viewer' },
    ];
    await asNewUser(hub, { username: 'erin', scope: 'teams', teamRoles });
    const remove = () => ok(hub.api.deleteTeam({ path, headers: ifMatch(1), body: { reason: 'disbanded' } }));
    const added = await entriesOf(remove);
    expect(added.map(({ action, target, reason, actor }) => [action, target.id, reason, actor.name])).to.deep.equal([
      ['TeamDeleted', 'ml', 'disbanded', 'token:1'],
      ['TenantBudgetSet', 'ml', 'disbanded', 'token:1'],
      ['UserUpdated', 'erin', 'disbanded', 'token:1'],
    ]);
    const [, budget, user] = added;
    expect([budget.before, budget.after]).to.deep.equal([{ cpu: '8' }, {}]);
    expect(user.before).to.deep.include({ role: 'operator', teamRoles });
    expect(user.after).to.deep.include({ role: 'viewer', teamRoles: teamRoles.slice(1), version: 2 });
  });

  it('records the tokens that go with a cluster', async () => {
    const added = await entriesOf(async () => {
      await ok(hub.api.createCluster({ body: { name: 'west', environment: 'prod', reason } }));
      await ok(hub.api.deleteCluster({ path: { cluster: 'west' }, headers: ifMatch(1), body: { reason } }));
    });
    expect(added.map(({ action }) => action)).to.deep.equal(['ClusterCreated', 'ClusterDeleted', 'TokenRevoked']);
    expect(added[2].target).to.include({ type: 'token', id: added[0].after.agentTokenId });
  });
});
