import { expect } from 'chai';
import { ADMIN_TOKEN, expectProblem, ok } from '../support/api.ts';
import { onEachEngine, startTestHub, useHub } from '../support/hub.ts';

const reason = 'test';

onEachEngine('tokens', (newStorage) => {
  const hub = useHub(newStorage);
  const create = (fields) => hub.api.createToken({ body: { role: 'ui', description: 'dashboard', reason, ...fields } });
  const revoke = (tokenId) => hub.api.revokeToken({ path: { tokenId }, body: { reason } });
  const listed = async (query) => (await ok(hub.api.listTokens({ query }))).items;

  it('shows a value once, and keeps it nowhere', async () => {
    const { token, value } = await ok(create());
    expect(value).to.match(/^ro-[\w-]{43}$/);
    expect(token).to.include({ role: 'ui', createdBy: 'token:1' });
    await ok(hub.as(value).getSummary());

    const everything = [await listed(), await ok(hub.api.queryConfigAudit()), await hub.db('api_tokens'), hub.logs];
    expect(JSON.stringify(everything)).to.not.include(value).and.not.include(ADMIN_TOKEN);
    expect((await listed())[0])
      .to.include({ id: token.id })
      .and.to.have.property('lastUsedAt');
  });

  it('revokes at once, and audits that once', async () => {
    const { token, value } = await ok(create());
    await ok(hub.as(value).getMe());
    const revoked = await ok(revoke(token.id));
    await expectProblem(hub.as(value).getMe(), 401, 'invalid_token');
    expect(await ok(revoke(token.id))).to.deep.equal(revoked);

    expect((await listed()).map(({ id }) => id)).to.not.include(token.id);
    expect((await listed({ includeRevoked: true }))[0]).to.deep.equal(revoked);
    const { items } = await ok(hub.api.queryConfigAudit({ query: { targetType: 'token', targetId: token.id } }));
    expect(items.map(({ action }) => action)).to.deep.equal(['TokenRevoked', 'TokenCreated']);
  });

  it('ends a new admin token after 90 days, unless it says otherwise', async () => {
    const expiryOf = async (fields) => (await ok(create(fields))).token.expiresAt;
    const { token } = await ok(create({ role: 'admin' }));
    expect((Date.parse(token.expiresAt) - Date.parse(token.createdAt)) / 86_400_000).to.be.closeTo(90, 0.01);
    const expiresAt = '2999-01-01T00:00:00.000Z';
    expect(await expiryOf({ role: 'admin', expiresAt })).to.equal(expiresAt);
    expect(await expiryOf({ role: 'admin', neverExpires: true })).to.equal(undefined);
    expect(await expiryOf({ role: 'ui' })).to.equal(undefined);
    await expectProblem(create({ role: 'admin', expiresAt, neverExpires: true }), 400, 'invalid_expiry');
    expect((await listed()).at(-1))
      .to.include({ id: '1', role: 'admin' })
      .and.not.have.property('expiresAt');
  });

  it('lets a token expire', async () => {
    const { token, value } = await ok(create({ expiresAt: '2999-01-01T02:00:00+02:00' }));
    expect(token.expiresAt).to.equal('2999-01-01T00:00:00.000Z');
    await ok(hub.as(value).getMe());
    await hub.db('api_tokens').where({ id: token.id }).update({ expires_at: hub.db.fn.now() });
    await expectProblem(hub.as(value).getMe(), 401, 'invalid_token');
  });

  it('refuses tokens that make no sense', async () => {
    await expectProblem(create({ role: 'agent' }), 400, 'invalid_cluster');
    await expectProblem(create({ role: 'coordination' }), 400, 'invalid_namespace');
    await expectProblem(create({ namespace: 'locks' }), 400, 'invalid_namespace');
    await expectProblem(create({ cluster: 'east' }), 400, 'invalid_cluster');
    await expectProblem(create({ role: 'agent', cluster: 'nowhere' }), 400, 'unknown_cluster');
    for (const expiresAt of ['2020-01-01T00:00:00Z', 'tomorrow', '2998-12-31T23:59:60Z']) {
      await expectProblem(create({ expiresAt }), 400, 'invalid_expiry');
    }
    for (const id of ['999', '9'.repeat(18)]) await expectProblem(revoke(id), 404, 'not_found');
  });

  it('generates the first admin token once, and rotates a configured one', async () => {
    const storage = await newStorage();
    const startWith = async (adminToken, check) => {
      const started = await startTestHub(storage, { adminToken });
      const works = async (token) => (await started.as(token).getMe()).status === 200;
      await check(started, works);
      await started.stop();
      return started.adminAccess;
    };

    const { value } = await startWith(undefined, async ({ adminAccess }, works) =>
      expect(await works(adminAccess.value)).to.equal(true),
    );
    await startWith(undefined, ({ adminAccess }) => expect(adminAccess).to.deep.equal({ token: 'existing' }));
    await startWith('first', async (_, works) => expect(await works('first')).to.equal(true));
    await startWith('second', async (_, works) => {
      expect([await works('first'), await works('second'), await works(value)]).to.deep.equal([false, true, true]);
    });
    await startWith('first', async ({ adminAccess }, works) => {
      expect([adminAccess.token, await works('first')]).to.deep.equal(['configured-but-revoked', false]);
    });
  });
});
