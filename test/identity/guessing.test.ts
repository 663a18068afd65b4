import { expect } from 'chai';
import { cookieOf, expectProblem, ok, PASSWORD, signIn } from '../support/api.ts';
import { onEachEngine, useHub } from '../support/hub.ts';
import { addUser, getUser, lapse, login, reason } from './fixtures.ts';

const WRONG = 'a wrong guess';
const [HOME, HOTEL, GUESSER] = ['192.0.2.1', '192.0.2.2', '198.51.100.1'];

onEachEngine('guessing passwords', (newStorage) => {
  const hub = useHub(newStorage, { options: { identity: { trustedProxies: ['127.0.0.1'] } } });
  // The address is only claimed, through the trusted proxy on loopback.
  const from = (address, username, password = PASSWORD) =>
    login(hub, username, password, { 'x-forwarded-for': address });
  const guess = async (username, addresses) => {
    const replies = [];
    for (const address of addresses) replies.push(await from(address, username, WRONG));
    return replies.map(({ status, body }) => [status, body.detail.replace(/\d+s\.$/, '')]);
  };
  const many = (count) => Array.from({ length: count }, (_, index) => `203.0.113.${index}`);

  it('from one address slows only the guesser, however long that goes on', async () => {
    await ok(addUser(hub, 'ann'));
    for (let window = 0; window < 5; window++) {
      await lapse(hub, 'sign_in_attempts', 'expires_at');
      const statuses = (await guess('ann', Array(7).fill(GUESSER))).map(([status]) => status);
      expect(statuses).to.deep.equal([401, 401, 401, 401, 401, 429, 429]);
    }
    await guess('ann', Array(25).fill(GUESSER));
    const refused = await from(GUESSER, 'ann');
    await expectProblem(refused, 429, 'rate_limited');
    expect(Number(refused.headers.get('retry-after'))).to.be.within(1, 900);
    expect(await getUser(hub, 'ann')).to.not.have.property('lockedUntil');
    await ok(from(HOTEL, 'ann'));
    await expectProblem(from(GUESSER, 'ann'), 429, 'rate_limited');
  });

  it('forgets typing errors at a sign-in', async () => {
    await ok(addUser(hub, 'bo'));
    for (let round = 0; round < 3; round++) {
      await guess('bo', Array(4).fill(HOME));
      await ok(from(HOME, 'bo'));
    }
  });

  it('from many addresses is bounded, and the user still signs in where it has before', async () => {
    await ok(addUser(hub, 'cy'));
    await ok(from(HOME, 'cy'));
    await guess('cy', many(20));
    await expectProblem(from(HOTEL, 'cy'), 401, 'invalid_credentials');
    await ok(from(HOME, 'cy'));
    await expectProblem(from(HOTEL, 'cy'), 401, 'invalid_credentials');
    expect(Date.parse((await getUser(hub, 'cy')).lockedUntil) - Date.now()).to.be.within(0, 15 * 60_000);
    await lapse(hub, 'sign_in_attempts', 'expires_at');
    await ok(from(HOTEL, 'cy'));
  });

  it("from the user's own address does not keep out the user's browser", async () => {
    await Promise.all(['gus', 'other'].map((name) => ok(addUser(hub, name))));
    const inBrowser = (name, cookie = '') =>
      login(hub, name, PASSWORD, { 'x-forwarded-for': HOME, origin: hub.url, cookie });
    const [own, others] = [
      cookieOf(await inBrowser('gus'), 'allot_browser'),
      cookieOf(await inBrowser('other'), 'allot_browser'),
    ];
    await guess('gus', [...Array(5).fill(HOME), ...many(20)]);
    await ok(inBrowser('gus', own));
    for (const cookie of [others, undefined]) await expectProblem(inBrowser('gus', cookie), 429, 'rate_limited');
  });

  it('is answered alike for a name that exists and one that does not', async () => {
    await ok(addUser(hub, 'di'));
    await ok(from(HOME, 'di'));
    const addresses = [...Array(6).fill(GUESSER), ...many(22), ...Array(6).fill(HOME)];
    expect(await guess('di', addresses)).to.deep.equal(await guess('nobody', addresses));
  });

  it('is forgotten when an admin resets the password', async () => {
    await ok(addUser(hub, 'ed'));
    await guess('ed', [...Array(5).fill(HOME), ...many(20)]);
    await ok(hub.api.resetUserPassword({ path: { username: 'ed' }, body: { password: PASSWORD, reason } }));
    await ok(from(HOME, 'ed'));
  });

  it('with a stolen session is bounded too', async () => {
    await ok(addUser(hub, 'flo'));
    const session = await signIn(hub.url, 'flo');
    const body = { currentPassword: WRONG, newPassword: 'another password' };
    const statuses = [];
    for (const address of many(6))
      statuses.push((await session.changeOwnPassword({ body, headers: { 'x-forwarded-for': address } })).status);
    expect(statuses).to.deep.equal([401, 401, 401, 401, 401, 429]);
  });
});
