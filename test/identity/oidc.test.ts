import { expect } from 'chai';
import { makeJobDue } from '../../db/jobs.ts';
import { Provider } from '../../modules/identity/adapters/oidc-provider.ts';
import { refreshSessions } from '../../modules/identity/hub/oidc-refresh.ts';
import { Destinations } from '../../platform/adapters/outbound/destinations.ts';
import { cookieOf, expectProblem, ok, onSession, PASSWORD } from '../support/api.ts';
import { onEachEngine, startTestHub } from '../support/hub.ts';
import { eventually } from '../support/programs.ts';
import { addTeams, addUser, change, changesOf, getUser, lapse, login, reason } from './fixtures.ts';
import { CLIENT, listenAsProvider, visit } from './provider.ts';

const OIDC = {
  ...CLIENT,
  name: 'Example',
  scopes: ['openid', 'profile', 'email', 'offline_access'],
  claims: { email: 'email', groups: 'groups' },
  mappings: [
    { group: 'sre', role: 'admin' },
    { group: 'staff', role: 'viewer' },
    { group: 'shop', role: 'operator', teams: ['shop', 'not-yet'] },
  ],
};

onEachEngine('signing in with an identity provider', (newStorage, engine) => {
  let hub, idp, oidc;
  const person = (subject, groups, claims) =>
    idp.people.set(subject, { email: `${subject}@example.com`, groups, ...claims }) && subject;
  const goToProvider = async (subject, next) => {
    const started = await hub.as(null).oidcLogin({ query: { next } });
    const query = await visit(idp, started.headers.get('location'), subject);
    return { query, headers: { cookie: cookieOf(started, 'kerf_oidc') } };
  };
  const comeBack = (request) => hub.as(null).oidcCallback(request);
  const signInAs = async (subject) =>
    onSession(hub.url, cookieOf(await comeBack(await goToProvider(subject)), 'kerf_session'));
  const expectFailure = async (request, code) => {
    const reply = await comeBack(await request);
    expect([reply.headers.get('location'), cookieOf(reply, 'kerf_session')]).to.deep.equal([
      `/login?error=${code}`,
      undefined,
    ]);
  };
  /** Five minutes later. The hub's own job may take the session first, so `check` is given time. */
  const afterRefresh = async ({ me }, check) => {
    await lapse(hub, 'sessions', 'refresh_at', { username: me.user.username });
    await refreshSessions(hub.modules.identity);
    await eventually(check);
  };
  const hasEnded = (session) => async () => (await session.getMe()).status === 401;
  const hasRole = (session, role) => async () => (await ok(session.getMe())).role === role;

  before(async () => {
    idp = await listenAsProvider();
    const access = { oidc: { ...OIDC, issuer: idp.issuer } };
    ({ oidc } = access);
    hub = await startTestHub(await newStorage(), { options: { identity: access } });
    // One run has the claims in the ID token, and the other only as user info.
    idp.serve(`${hub.url}/v1/auth/oidc/callback`, { conformIdTokenClaims: engine === 'embedded' });
    await addTeams(hub, 'shop');
  });
  afterEach(() => Object.assign(idp, { failing: [], issuesRefreshTokens: true }));
  after(async () => {
    await hub?.stop();
    idp?.stop();
  });

  it('is offered even while the provider is down, and says so', async () => {
    idp.failing = ['/.well-known/openid-configuration'];
    const { oidc: offered } = await ok(hub.as(null).getAuthProviders());
    expect(offered).to.deep.equal({ name: 'Example', loginURL: '/v1/auth/oidc/login' });
    expect((await hub.as(null).oidcLogin()).headers.get('location')).to.equal('/login?error=oidc_unavailable');
  });

  it('creates the user, and ends on the page that was asked for', async () => {
    person('ann', ['staff', 'sre', 'shop'], { email: 'Ann@Example.com', name: 'Ann A.' });
    expect((await hub.as(null).oidcLogin()).headers.get('set-cookie')).to.match(
      /^kerf_oidc=[\w-]{43}; Max-Age=600; Path=\/v1\/auth\/oidc; HttpOnly; SameSite=Lax$/,
    );
    const { query, headers } = await goToProvider('ann', '/clusters?tab=all');
    const reply = await comeBack({ query: { ...query, session_state: 'ignored' }, headers });
    expect([reply.headers.get('location'), cookieOf(reply, 'kerf_oidc')]).to.deep.equal([
      '/clusters?tab=all',
      'kerf_oidc=',
    ]);
    await expectFailure({ query, headers }, 'oidc_expired');

    const session = await onSession(hub.url, cookieOf(reply, 'kerf_session'));
    const email = 'ann@example.com';
    expect(session.me.user).to.deep.include({ username: email, email, displayName: 'Ann A.', source: 'oidc' });
    expect(session.me).to.deep.include({ role: 'admin', teamRoles: [] });
    await ok(session.createToken({ body: { role: 'ui', description: 'mine', reason } }));
    expect((await ok(hub.api.queryConfigAudit())).items.slice(0, 2).map(({ actor }) => actor)).to.deep.equal([
      { type: 'user', name: email, role: 'admin', subject: 'ann', email },
      { type: 'system', name: 'oidc' },
    ]);
    expect(JSON.stringify(hub.logs)).to.not.include(query.code).and.not.include(CLIENT.clientSecret);
  });

  it('does not send the browser to another site', async () => {
    expect((await comeBack(await goToProvider('ann', '//example.com'))).headers.get('location')).to.equal('/');
  });

  it('leaves roles and passwords to the provider', async () => {
    const session = await signInAs(person('bo', ['shop']));
    const username = 'bo@example.com';
    expect(session.me).to.deep.include({ scope: 'teams', teamRoles: [{ team: 'shop', role: 'operator' }] });
    const passwords = { currentPassword: PASSWORD, newPassword: PASSWORD };
    await expectProblem(session.changeOwnPassword({ body: passwords }), 409, 'idp_managed');
    await expectProblem(hub.api.resetUserPassword({ path: { username }, body: { reason } }), 409, 'idp_managed');
    await expectProblem(change(hub, 'updateUser', username, { scope: 'fleet', role: 'admin' }), 409, 'idp_managed');
    await expectProblem(login(hub, username), 401, 'invalid_credentials');

    await ok(change(hub, 'updateUser', username, { disabled: true }));
    await expectProblem(session.getMe(), 401, 'unauthorized');
    await expectFailure(goToProvider('bo'), 'oidc_denied');
    await ok(change(hub, 'deleteUser', username));
    await expectFailure(goToProvider('bo'), 'oidc_denied');
  });

  it('refuses an answer that belongs to another sign-in, or is late', async () => {
    const [first, second, third, fourth] = await Promise.all([1, 2, 3, 4].map(() => goToProvider('ann')));
    await expectFailure({ query: first.query }, 'oidc_expired');
    await expectFailure({ query: first.query, headers: second.headers }, 'oidc_failed');
    await expectFailure({ ...third, query: { ...third.query, code: first.query.code } }, 'oidc_failed');
    idp.failing = ['/token'];
    await expectFailure(fourth, 'oidc_unavailable');
    await lapse(hub, 'oidc_sign_ins', 'expires_at');
    await expectFailure(first, 'oidc_expired');
  });

  it('refuses people who decline, match no mapping or have no verified address', async () => {
    await expectFailure(goToProvider(''), 'oidc_denied');
    await expectFailure(goToProvider(person('cy', ['sre'], { email_verified: false })), 'oidc_denied');
    await expectFailure(goToProvider(person('cy', ['sre'], { email: undefined })), 'oidc_failed');
    await expectFailure(goToProvider(person('cy', ['guests'])), 'oidc_denied');
    expect(hub.logs.findLast(({ code }) => code === 'oidc_denied').error).to.include('cy@example.com: guests');
    await expectProblem(hub.api.getUser({ path: { username: 'cy@example.com' } }), 404, 'not_found');
  });

  it('knows a person by the subject, and by the address only after a move to another provider', async () => {
    await ok(addUser(hub, 'local'));
    for (const email of ['local', 'ann@example.com'])
      await expectFailure(goToProvider(person('di', ['staff'], { email })), 'oidc_conflict');
    await signInAs(person('di', ['staff']));
    const renamed = await signInAs(person('di', ['staff'], { email: 'new@example.com' }));
    expect(renamed.me.user).to.include({ username: 'di@example.com', email: 'new@example.com' });

    await hub.db('users').where({ subject: 'di' }).update({ issuer: 'https://former.example.com/' });
    const moved = await signInAs(person('di-2', ['staff'], { email: 'di@example.com' }));
    expect(moved.me.user.username).to.equal('di@example.com');
    await expectProblem(renamed.getMe(), 401, 'unauthorized');
  });

  it('follows the groups, keeps the role through an outage, and ends the session when none is left', async () => {
    const session = await signInAs(person('ed', ['sre']));
    person('ed', ['staff']);
    await lapse(hub, 'sessions', 'refresh_at', { username: 'ed@example.com' });
    await makeJobDue(hub.db, 'oidc-refresh');
    hub.platform.wakeJobs();
    await eventually(hasRole(session, 'viewer'));
    expect((await changesOf(hub, 'ed@example.com')).at(-1)).to.deep.include({
      action: 'UserUpdated',
      actor: { type: 'system', name: 'oidc' },
    });

    // Without groups the hub asks for user info too, and by then its refresh token has been replaced.
    person('ed', undefined);
    const outages = () => hub.logs.filter(({ msg }) => msg.endsWith('the roles stay')).length;
    for (const [earlier, path] of ['/token', '/me'].entries()) {
      idp.failing = [path];
      await afterRefresh(session, () => outages() > earlier);
      expect((await ok(session.getMe())).role).to.equal('viewer');
    }
    idp.failing = [];
    person('ed', ['shop']);
    await afterRefresh(session, hasRole(session, 'operator'));
    person('ed', []);
    await afterRefresh(session, hasEnded(session));
  });

  it('ends the session of someone whom the provider has removed', async () => {
    const session = await signInAs(person('flo', ['staff']));
    idp.people.delete('flo');
    await afterRefresh(session, hasEnded(session));
  });

  it('lasts five minutes without a refresh token', async () => {
    const minutesOf = ({ me }) => (Date.parse(me.sessionExpiresAt) - Date.parse(me.user.lastLoginAt)) / 60_000;
    expect(minutesOf(await signInAs('ann'))).to.equal(12 * 60);
    idp.issuesRefreshTokens = false;
    expect(minutesOf(await signInAs('ann'))).to.equal(5);
    expect(await getUser(hub, 'ann@example.com')).to.include({ version: 1 });
  });

  it('obeys the list of allowed hosts', async () => {
    const failure = await new Provider(oidc, new Destinations(['localhost'])).start(hub.url).catch((error) => error);
    expect(failure.code).to.equal('oidc_unavailable');
    expect(failure.message).to.include('--outbound-allow');
  });

  it('counts against the limit for an address', async () => {
    hub.modules.identity.options.attemptsPerAddress = 1;
    await hub.as(null).oidcLogin();
    await expectProblem(hub.as(null).oidcLogin(), 429, 'rate_limited');
  });
});
