import { expect } from 'chai';
import { identity } from '../../modules/identity/hub/module.ts';
import { apiAt, asNewUser, cookieOf, expectProblem, ok, PASSWORD, signIn } from '../support/api.ts';
import { onEachEngine, useHub } from '../support/hub.ts';
import { addTeams, addUser, change, changesOf, lapse, login, reason } from './fixtures.ts';

const on = (team, role = 'viewer') => ({ team, role });
const NEW_PASSWORD = 'another password';

onEachEngine('local users', (newStorage) => {
  const hub = useHub(newStorage, { sample: true });
  const expectSignedOut = (session) => expectProblem(session.getMe(), 401, 'unauthorized');
  before(async () => {
    // The sample's own teams would claim its workloads first.
    for (const { id: teamId } of (await ok(hub.api.listTeams())).items)
      await ok(hub.api.deleteTeam({ path: { teamId }, headers: { 'if-match': '1' }, body: { reason } }));
    await addTeams(hub, 'shop', 'other');
  });

  describe('managed by an admin', () => {
    it('are created, changed and deleted with an audit trail, and keep their name', async () => {
      const created = await addUser(hub, 'ann', { mustChangePassword: undefined });
      expect([created.status, created.headers.get('etag')]).to.deep.equal([201, '"1"']);
      expect(created.body).to.include({ displayName: 'ann', mustChangePassword: true, createdBy: 'token:1' });
      const updated = await ok(change(hub, 'updateUser', 'ann', { displayName: 'Ann', role: 'operator' }));
      expect(updated).to.include({ displayName: 'Ann', role: 'operator', source: 'local', version: 2 });
      await ok(change(hub, 'deleteUser', 'ann'));

      const names = async (query) => (await ok(hub.api.listUsers({ query }))).items.map(({ username }) => username);
      expect([await names(), await names({ includeDeleted: true })]).to.deep.equal([['admin'], ['admin', 'ann']]);
      await expectProblem(addUser(hub, 'ann'), 409, 'already_exists');
      for (const operation of ['getUser', 'updateUser', 'deleteUser', 'resetUserPassword']) {
        const body = operation === 'getUser' ? undefined : { reason };
        const request = { path: { username: 'ann' }, headers: { 'if-match': '3' }, body };
        await expectProblem(hub.api[operation](request), 404, 'not_found');
      }
      const changes = await changesOf(hub, 'ann');
      expect(changes.map(({ action, before, after }) => [action, before?.role, after?.role])).to.deep.equal([
        ['UserCreated', undefined, 'viewer'],
        ['UserUpdated', 'viewer', 'operator'],
        ['UserDeleted', 'operator', undefined],
      ]);
      expect(JSON.stringify([changes, hub.logs]))
        .to.not.include(PASSWORD)
        .and.not.include('$2b$');
    });

    for (const [what, fields, code] of [
      ['an address for a name', { username: 'bo@example.com' }, 'invalid_username'],
      ['a short password', { password: 'short' }, 'invalid_password'],
      ['a password of over 72 bytes', { password: 'é'.repeat(37) }, 'invalid_password'],
      ['the scope teams and no team', { scope: 'teams' }, 'invalid_team_roles'],
      ['a team twice', { teamRoles: [on('shop'), on('other'), on('shop', 'operator')] }, 'invalid_team_roles'],
      ['team roles for an admin', { role: 'admin', teamRoles: [on('shop')] }, 'invalid_team_roles'],
      ['an unknown team', { teamRoles: [on('unassigned')] }, 'unknown_team'],
    ]) {
      it(`cannot have ${what}`, () => expectProblem(addUser(hub, 'bo', fields), 400, code));
    }

    it('change only on their current version', async () => {
      for (const operation of ['updateUser', 'deleteUser']) {
        const request = { path: { username: 'admin' }, body: { reason } };
        await expectProblem(hub.api[operation](request), 428, 'precondition_required');
        await expectProblem(hub.api[operation]({ ...request, headers: { 'if-match': '9' } }), 412, 'version_conflict');
      }
    });

    it('derive their role from their teams, until they get one for the fleet', async () => {
      const fields = { role: 'admin', scope: 'teams', teamRoles: [on('shop', 'operator')] };
      expect((await ok(addUser(hub, 'cy', fields))).role).to.equal('operator');
      expect((await ok(change(hub, 'updateUser', 'cy', { teamRoles: [on('shop')] }))).role).to.equal('viewer');
      await expectProblem(change(hub, 'updateUser', 'cy', { scope: 'fleet' }), 400, 'role_required');
      const moved = await ok(change(hub, 'updateUser', 'cy', { scope: 'fleet', role: 'operator' }));
      expect(moved).to.deep.include({ scope: 'fleet', role: 'operator', teamRoles: [on('shop')] });
    });

    it('lose their sessions with a change of access, and not of name', async () => {
      const session = await asNewUser(hub, { username: 'di' });
      await ok(change(hub, 'updateUser', 'di', { displayName: 'Di', role: 'viewer' }));
      await ok(session.getMe());
      for (const fields of [{ role: 'operator' }, { teamRoles: [on('shop')] }, { disabled: true }]) {
        const next = await signIn(hub.url, 'di');
        await ok(change(hub, 'updateUser', 'di', fields));
        await ok(change(hub, 'updateUser', 'di', { disabled: false }));
        await expectSignedOut(next);
      }
      const last = await signIn(hub.url, 'di');
      await ok(change(hub, 'deleteUser', 'di'));
      await expectSignedOut(last);
    });

    it('always include an admin, however the changes race', async () => {
      const removals = [['updateUser', { role: 'viewer' }], ['updateUser', { disabled: true }], ['deleteUser']];
      for (const [operation, fields] of removals)
        await expectProblem(change(hub, operation, 'admin', fields), 409, 'last_admin');

      const admins = ['admin', 'a1', 'a2', 'a3', 'a4', 'a5'];
      for (const name of admins.slice(1)) await ok(addUser(hub, name, { role: 'admin' }));
      const replies = await Promise.all(
        admins.map((name, index) => change(hub, removals[index % 3][0], name, removals[index % 3][1])),
      );
      expect(replies.flatMap(({ body }) => body?.code ?? [])).to.deep.equal(['last_admin']);
    });
  });

  describe('signing in', () => {
    it('gives a cookie for 12 hours, of which only a hash is stored', async () => {
      await ok(addUser(hub, 'ed'));
      const reply = await login(hub, ' ED ');
      expect(reply.headers.get('set-cookie')).to.match(
        /^kerf_session=[\w-]{43}; Max-Age=43200; Path=\/; HttpOnly; SameSite=Strict$/,
      );
      const { authMethod, user, sessionExpiresAt } = reply.body;
      expect([authMethod, user.username, user.version]).to.deep.equal(['session', 'ed', 1]);
      expect(Date.parse(sessionExpiresAt) - Date.parse(user.lastLoginAt)).to.equal(12 * 3600_000);
      const cookie = cookieOf(reply, 'kerf_session');
      expect(JSON.stringify([await hub.db('sessions'), hub.logs])).to.not.include(cookie.split('=')[1]);

      expect((await ok(hub.api.getMe({ headers: { cookie } }))).role, 'it beats a token').to.equal('viewer');
      await lapse(hub, 'sessions', 'expires_at', { username: 'ed' });
      await expectSignedOut(apiAt(hub.url, null, { cookie }));
      expect((await ok(hub.api.getMe({ headers: { cookie } }))).authMethod).to.equal('token');
      await identity.jobs(hub.modules.identity)[0].run(new AbortController().signal);
      expect(await hub.db('sessions').where({ username: 'ed' })).to.deep.equal([]);
    });

    it("needs the session's own CSRF token for a write, and to sign out", async () => {
      const session = await asNewUser(hub, { username: 'flo', role: 'admin' });
      const other = await signIn(hub.url, 'flo');
      for (const token of ['', other.me.csrfToken]) {
        const headers = { 'x-csrf-token': token };
        await expectProblem(session.createToken({ headers, body: {} }), 403, 'csrf_invalid');
        await expectProblem(session.logout({ headers }), 403, 'csrf_invalid');
      }
      await expectProblem(login(hub, 'flo', PASSWORD, { 'sec-fetch-site': 'cross-site' }), 403, 'csrf_invalid');
      const { token } = await ok(session.createToken({ body: { role: 'ui', description: 'mine', reason } }));
      expect(token.createdBy).to.equal('flo');

      expect((await session.logout()).headers.get('set-cookie')).to.include('kerf_session=; Max-Age=0');
      await expectSignedOut(session);
      await ok(session.logout({ headers: { 'x-csrf-token': '' } }));
      await ok(other.getMe());
    });

    it('refuses everyone in the same words', async () => {
      await ok(addUser(hub, 'off'));
      await ok(change(hub, 'updateUser', 'off', { disabled: true }));
      const details = new Set();
      for (const attempt of [['off'], ['nobody'], ['ann'], ['ed', 'a wrong guess']])
        details.add((await expectProblem(login(hub, ...attempt), 401, 'invalid_credentials')).detail);
      expect(details.size).to.equal(1);
    });

    it('does not take a password that only starts with the right 72 bytes', async () => {
      await ok(addUser(hub, 'hal', { password: 'é'.repeat(36) }));
      await ok(login(hub, 'hal', 'é'.repeat(36)));
      await expectProblem(login(hub, 'hal', 'é'.repeat(37)), 401, 'invalid_credentials');
    });

    it('after a reset allows nothing until the password is changed', async () => {
      const earlier = await asNewUser(hub, { username: 'ivy' });
      await hub.db('users').where({ username: 'ivy' }).update({ locked_until: '2999-01-01' });
      const reset = (body) => ok(hub.api.resetUserPassword({ path: { username: 'ivy' }, body: { reason, ...body } }));
      expect(await reset({ password: NEW_PASSWORD })).to.deep.equal({ mustChangePassword: true });
      await expectSignedOut(earlier);
      const { temporaryPassword } = await reset();
      expect(temporaryPassword).to.have.length(20);

      const session = await signIn(hub.url, 'ivy', temporaryPassword);
      const other = await signIn(hub.url, 'ivy', temporaryPassword);
      await expectProblem(session.getSummary(), 403, 'password_change_required');
      const own = (currentPassword, newPassword) =>
        session.changeOwnPassword({ body: { currentPassword, newPassword } });
      await expectProblem(own(PASSWORD, NEW_PASSWORD), 401, 'invalid_credentials');
      for (const unfit of [temporaryPassword, 'short', 'é'.repeat(37)])
        await expectProblem(own(temporaryPassword, unfit), 400, 'invalid_password');
      await ok(own(temporaryPassword, NEW_PASSWORD));

      await ok(session.getSummary());
      await expectSignedOut(other);
      await ok(login(hub, 'ivy', NEW_PASSWORD));
      const changes = await changesOf(hub, 'ivy');
      expect(changes.map(({ action }) => action).join()).to.equal(
        'UserCreated,PasswordReset,PasswordReset,UserUpdated',
      );
      expect(JSON.stringify(changes)).to.not.include(temporaryPassword);
    });

    it('offers passwords only', async () => {
      expect(await ok(hub.as(null).getAuthProviders())).to.deep.equal({ local: true });
      await expectProblem(hub.as(null).oidcLogin(), 404, 'not_found');
      await expectProblem(hub.as(null).oidcCallback(), 404, 'not_found');
    });
  });

  describe('with roles on teams', () => {
    let own, foreign;
    const exclude = (session, { id }) =>
      session.putWorkloadOverride({ path: { id }, body: { spec: { cpu: { mode: 'off' } }, reason } });
    const approve = async (session, { id }) => {
      const { recommendation } = await ok(hub.api.getWorkload({ path: { id } }));
      return session.approveRecommendation({ path: { id }, body: { recommendationID: recommendation.id, reason } });
    };
    before(async () => {
      const { items } = await ok(hub.api.listWorkloads());
      own = items.filter(({ team }) => team === 'shop');
      foreign = items.find(({ team }) => team !== 'shop');
    });

    it('write only where they are operators, and the audit entry names that team', async () => {
      const teamRoles = [on('other', 'operator'), on('shop', 'operator')];
      for (const [index, scope] of ['teams', 'fleet'].entries()) {
        const session = await asNewUser(hub, { scope, teamRoles });
        expect(session.me).to.deep.include({ role: 'operator', scope, teamRoles });
        const actor = { type: 'user', name: session.me.user.username, role: 'operator', teams: ['shop'] };
        expect((await ok(exclude(session, own[index]))).updatedBy).to.deep.equal(actor);
        // The sample has no agents, so an approval gets as far as the readiness gate.
        await expectProblem(approve(session, own[2]), 409, 'cluster_not_automation_ready');
        const { items } = await ok(hub.api.queryConfigAudit({ query: { actor: actor.name } }));
        expect(items.map((entry) => entry.actor)).to.deep.equal([actor]);

        await expectProblem(exclude(session, foreign), 403, 'scope_forbidden');
        await expectProblem(approve(session, foreign), 403, 'scope_forbidden');
        await expectProblem(exclude(session, { id: 'sample-eu/shop/Deployment/none' }), 404, 'workload_not_found');
        expect((await session.getWorkload({ path: foreign })).status).to.equal(scope === 'fleet' ? 200 : 404);
      }
    });

    it("cannot carry one team's role over to another", async () => {
      const session = await asNewUser(hub, { scope: 'teams', teamRoles: [on('shop'), on('other', 'operator')] });
      await ok(session.getWorkload({ path: own[0] }));
      await expectProblem(exclude(session, own[2]), 403, 'scope_forbidden');
      const removal = { path: own[0], headers: { 'if-match': '1' }, body: { reason } };
      await expectProblem(session.deleteWorkloadOverride(removal), 403, 'scope_forbidden');
    });

    it('name no team when their role on the fleet is enough', async () => {
      const session = await asNewUser(hub, { role: 'operator', teamRoles: [on('shop', 'operator')] });
      expect((await ok(exclude(session, own[2]))).updatedBy).to.not.have.property('teams');
    });

    it('see nothing once their last team is deleted, even if it comes back', async () => {
      const session = await asNewUser(hub, { username: 'jo', scope: 'teams', teamRoles: [on('shop', 'operator')] });
      await ok(hub.api.deleteTeam({ path: { teamId: 'shop' }, headers: { 'if-match': '1' }, body: { reason } }));
      await addTeams(hub, 'shop');
      expect(await ok(session.getMe())).to.deep.include({ role: 'viewer', scope: 'teams', teamRoles: [] });
      expect((await ok(session.listWorkloads())).items).to.deep.equal([]);
      expect(await ok(change(hub, 'updateUser', 'jo', { disabled: true }))).to.include({ version: 3 });
    });
  });
});
