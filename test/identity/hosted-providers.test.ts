// Google and Entra are played by a small provider on loopback, written after their documentation.
import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect } from 'chai';
import fc from 'fast-check';
import { suspendAll } from '../../db/identity/suspensions.ts';
import { Provider } from '../../modules/identity/adapters/oidc-provider.ts';
import { groupsOf, identityOf } from '../../modules/identity/domain/identity.ts';
import { refreshSessions } from '../../modules/identity/hub/oidc-refresh.ts';
import { cookieOf, expectProblem, ok, onSession } from '../support/api.ts';
import { ENGINES, startTestHub } from '../support/hub.ts';
import { eventually, needs } from '../support/programs.ts';
import { addTeams, change, getUser, lapse, reason } from './fixtures.ts';

const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const claims = { email: 'email', groups: 'groups' };
const OIDC = {
  clientId: 'allot',
  name: 'Example',
  scopes: ['openid', 'profile', 'email', 'offline_access'],
  claims,
  mappings: [{ group: 'shop', role: 'viewer', teams: ['shop'] }],
  defaultRole: 'viewer',
};
const OVERAGES = [
  { _claim_names: { groups: 'src1' }, _claim_sources: { src1: { endpoint: 'http://127.0.0.1:9/getMemberObjects' } } },
  { hasgroups: true },
];

const GOOGLE = {
  scopes: ['openid', 'email', 'profile'],
  givesRefreshToken: (query, isFirst) => query.get('access_type') === 'offline' && isFirst,
};
const ENTRA = {
  scopes: ['openid', 'profile', 'email', 'offline_access'],
  givesRefreshToken: (query) => query.get('scope').includes('offline_access'),
};

/** A code or a token is the subject itself. Nobody may consent. */
async function startProvider({ scopes, givesRefreshToken }) {
  const requests = new Map();
  const server = createServer(async (request, response) => {
    const body = await answer(request);
    response.writeHead(body.error ? 400 : 200, { 'content-type': 'application/json', connection: 'close' });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const idp = { issuer, people: new Map(), renewsIdTokens: true, stop: () => server.close() };

  idp.idToken = (sub, nonce) => {
    const iat = Math.floor(Date.now() / 1000);
    const parts = [
      { alg: 'RS256' },
      { iss: issuer, aud: 'allot', sub, nonce, iat, exp: iat + 600, ...idp.people.get(sub) },
    ];
    const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
    return `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`;
  };
  idp.authorize = (location, sub) => {
    const query = new URL(location).searchParams;
    const state = query.get('state');
    if (
      query
        .get('scope')
        .split(' ')
        .some((scope) => !scopes.includes(scope))
    )
      return { state, error: 'invalid_scope' };
    if (query.has('prompt')) return { state, error: 'access_denied' };
    requests.set(sub, { nonce: query.get('nonce'), offline: givesRefreshToken(query, !requests.has(sub)) });
    return { state, code: sub };
  };
  async function answer(request) {
    if (request.url === '/keys') return { keys: [publicKey.export({ format: 'jwk' })] };
    if (request.url === '/userinfo') return { sub: request.headers.authorization.split(' ')[1] };
    if (request.url !== '/token') {
      const endpoints = {
        authorization_endpoint: 'auth',
        token_endpoint: 'token',
        userinfo_endpoint: 'userinfo',
        jwks_uri: 'keys',
      };
      const urls = Object.entries(endpoints).map(([name, path]) => [name, `${issuer}/${path}`]);
      return { issuer, scopes_supported: scopes, ...Object.fromEntries(urls) };
    }
    const form = new URLSearchParams(await text(request));
    const sub = form.get('code') ?? form.get('refresh_token');
    if (!idp.people.has(sub)) return { error: 'invalid_grant' };
    const { nonce, offline } = form.has('code') ? requests.get(sub) : {};
    const id_token = nonce || idp.renewsIdTokens ? idp.idToken(sub, nonce) : undefined;
    return { token_type: 'Bearer', access_token: sub, id_token, refresh_token: offline ? sub : undefined };
  }
  return idp;
}

describe('hosted identity providers', () => {
  needs('postgres');
  const using = (kind) => {
    const site = {
      person(own) {
        const sub = randomUUID();
        site.idp.people.set(sub, { email: `${sub}@example.com`, ...own });
        return sub;
      },
      async attempt(sub) {
        const started = await site.hub.as(null).oidcLogin();
        const query = site.idp.authorize(started.headers.get('location'), sub);
        return site.hub.as(null).oidcCallback({ query, headers: { cookie: cookieOf(started, 'kerf_oidc') } });
      },
      signIn: async (sub) => onSession(site.hub.url, cookieOf(await site.attempt(sub), 'kerf_session')),
      async expectEndAtRenewal(session) {
        await lapse(site.hub, 'sessions', 'refresh_at', { username: session.me.user.username });
        await refreshSessions(site.hub.modules.identity);
        await eventually(async () => (await session.getMe()).status === 401);
      },
    };
    before(async () => {
      site.idp = await startProvider(kind);
      site.hub = await startTestHub(await ENGINES.PostgreSQL(), {
        options: { identity: { oidc: { ...OIDC, issuer: site.idp.issuer } } },
      });
      await addTeams(site.hub, 'shop');
    });
    after(async () => {
      await site.hub?.stop();
      site.idp?.stop();
    });
    return site;
  };
  const hoursOf = ({ me }) => (Date.parse(me.sessionExpiresAt) - Date.parse(me.user.lastLoginAt)) / 3_600_000;

  describe('Google', () => {
    const google = using(GOOGLE);

    it('works from its discovery document, also after the one sign-in that brings a refresh token', async () => {
      const sub = google.person();
      const first = await google.signIn(sub);
      await ok(first.logout());
      const second = await google.signIn(sub);
      expect([first, second].map(hoursOf)).to.deep.equal([12, 12]);
      google.idp.people.delete(sub);
      await google.expectEndAtRenewal(second);
    });

    it('gives five minutes to someone whose refresh token the hub never got', async () => {
      const sub = google.person();
      await google.signIn(sub);
      await google.hub.db('oidc_grants').delete();
      expect(hoursOf(await google.signIn(sub))).to.equal(5 / 60);
    });
  });

  describe('Entra', () => {
    const entra = using(ENTRA);

    it('is not made to ask for consent, unless an option says so', async () => {
      expect(hoursOf(await entra.signIn(entra.person()))).to.equal(12);
      const { options, destinations, site } = entra.hub.modules.identity;
      const asking = await new Provider({ ...options.oidc, promptConsent: true }, destinations).start(site.url);
      expect(new URL(asking.url).searchParams.get('prompt')).to.equal('consent');
    });

    it('is refused a token without its groups: at sign-in, on renewal and as a bearer token', async () => {
      const { hub, idp } = entra;
      for (const overage of OVERAGES) {
        const sub = entra.person({ groups: ['shop'] });
        const session = await entra.signIn(sub);
        const { username } = session.me.user;
        idp.people.set(sub, { email: username, ...overage });

        expect((await entra.attempt(sub)).headers.get('location')).to.equal('/login?error=oidc_groups_overage');
        expect(hub.logs.findLast(({ code }) => code === 'oidc_groups_overage').error).to.include('200 groups');
        await entra.expectEndAtRenewal(session);
        await expectProblem(hub.as(idp.idToken(sub)).getMe(), 401, 'invalid_token');
        expect(await getUser(hub, username)).to.include({ scope: 'teams' });
      }
    });

    it('does not give the default role on a renewal that says nothing of the groups', async () => {
      const session = await entra.signIn(entra.person({ groups: ['shop'] }));
      entra.idp.renewsIdTokens = false;
      await entra.expectEndAtRenewal(session);
      expect(await getUser(entra.hub, session.me.user.username)).to.include({ scope: 'teams' });
    });

    it('may name people by any valid address, and admins can manage them', async () => {
      const addresses = [
        "O'Brien@example.com",
        'ann_x.org#EXT#@t.example.com',
        '_a/b%2F?=@example.com',
        'zoë@bücher.example',
      ];
      for (const email of [...addresses, `${'a'.repeat(64)}@${'sub.'.repeat(40)}example`]) {
        const { username } = (await entra.signIn(entra.person({ email }))).me.user;
        expect(username).to.equal(email.toLowerCase());
        expect(await ok(change(entra.hub, 'updateUser', username, { disabled: true }))).to.include({ username });
      }
    });

    it('does not let in a user whom a restore has suspended', async () => {
      const sub = entra.person();
      const { username } = (await entra.signIn(sub)).me.user;
      await entra.hub.db.transaction(suspendAll);
      await entra.hub.db('api_tokens').update({ suspended_at: null });
      expect((await entra.attempt(sub)).headers.get('location')).to.equal('/login?error=oidc_suspended');
      await ok(entra.hub.api.reinstateCredentials({ body: { ids: [`user:${username}`], reason } }));
      await entra.signIn(sub);
    });
  });
});

describe('the claims of an identity provider', () => {
  it('may lack the groups where those decide nothing', () => {
    for (const overage of OVERAGES) {
      expect(groupsOf(overage, { claims, mappings: [] })).to.deep.equal([]);
      expect(groupsOf({ ...overage, roles: ['a'] }, { ...OIDC, claims: { groups: 'roles' } })).to.deep.equal(['a']);
    }
  });

  it('give a name for every valid address, and for nothing with a space or a control character', () => {
    const nameOf = (email) => identityOf({ email }, claims).email;
    const valid = fc.emailAddress().filter(({ length }) => length <= 253);
    fc.assert(
      fc.property(valid, (email) => nameOf(email) === email),
      { seed: 15 },
    );
    expect(nameOf('\u212Aim@example.com')).to.not.equal('kim@example.com');
    for (const email of ['a b@example.com', 'a\n@example.com', 'a\u202E@example.com', '..', '@example.com'])
      expect(() => nameOf(email), email).to.throw('cannot be a username');
  });
});
