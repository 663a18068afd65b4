import { expect } from 'chai';
import { hashPassword, verifyPassword } from '../../modules/identity/hub/passwords.ts';
import { asNewUser, expectProblem, ok, onSession, PASSWORD, signIn } from '../support/api.ts';
import { ENGINES, onEachEngine, startTestHub } from '../support/hub.ts';
import { needs } from '../support/programs.ts';
import { addUser, change, lapse, login, reason } from './fixtures.ts';

onEachEngine('the user admin', (newStorage) => {
  it('gets a password once, and is restored by each new configured one', async () => {
    const storage = await newStorage();
    let hub = await startTestHub(storage);
    const restart = async (access) => {
      await hub.stop();
      hub = await startTestHub(storage, { options: { identity: access } });
      return hub.adminUser.password;
    };
    const { user } = (await signIn(hub.url, 'admin', hub.adminUser.value)).me;
    expect(user).to.include({ role: 'admin', mustChangePassword: true }).and.not.have.property('createdBy');
    const { cookie } = await asNewUser(hub, { username: 'second', role: 'admin' });
    await ok(change(hub, 'deleteUser', 'admin'));
    expect(await restart({})).to.equal('unchanged');
    await onSession(hub.url, cookie);

    const configured = { adminPassword: 'from the environment', localSignIn: false };
    expect(await restart(configured)).to.equal('configured');
    const admin = await signIn(hub.url, 'admin', configured.adminPassword);
    await ok(admin.listUsers());
    await ok(admin.changeOwnPassword({ body: { currentPassword: configured.adminPassword, newPassword: PASSWORD } }));
    expect(await restart(configured)).to.equal('unchanged');
    await ok(login(hub, 'admin', PASSWORD));

    // With local sign-in off, nobody else has a password, or counts as an admin.
    expect(await ok(hub.as(null).getAuthProviders())).to.deep.equal({ local: false });
    await expectProblem(login(hub, 'second'), 401, 'invalid_credentials');
    await expectProblem(hub.as(null).getMe({ headers: { cookie } }), 401, 'unauthorized');
    await expectProblem(addUser(hub, 'third'), 409, 'local_sign_in_disabled');
    const reset = hub.api.resetUserPassword({ path: { username: 'second' }, body: { reason } });
    await expectProblem(reset, 409, 'local_sign_in_disabled');
    await expectProblem(change(hub, 'deleteUser', 'admin'), 409, 'last_admin');
    await hub.stop();
  });
});

describe('two replicas', () => {
  needs('postgres');
  let replicas, direct, proxied;
  /** All at once, and to each replica in turn. Counts the replies by status. */
  const tally = async (count, call) => {
    const replies = await Promise.all(Array.from({ length: count }, (_, index) => call(replicas[index % 2], index)));
    const statuses = replies.map(({ status }) => status);
    return Object.fromEntries(statuses.map((status) => [status, statuses.filter((one) => one === status).length]));
  };
  const from = (chain) => ({ 'x-forwarded-for': chain });
  const reopen = () => lapse(direct, 'sign_in_attempts', 'expires_at');
  before(async () => {
    const storage = await ENGINES.PostgreSQL();
    const access = { attemptsPerAddress: 12 };
    const behindProxy = {
      publicUrl: new URL('https://allot.example.com/hub/'),
      options: { identity: { ...access, trustedProxies: ['127.0.0.1', '10.0.0.0/8'] } },
    };
    replicas = await Promise.all([
      startTestHub(storage, { options: { identity: access } }),
      startTestHub(storage, behindProxy),
    ]);
    [direct, proxied] = replicas;
  });
  beforeEach(reopen);
  after(() => Promise.all(replicas?.map((replica) => replica.stop()) ?? []));

  it('that start together show one first password', () => {
    expect(replicas.map(({ adminUser }) => adminUser.password)).to.have.members(['generated', 'unchanged']);
  });

  it('share sessions, and their end', async () => {
    const session = await asNewUser(direct);
    await ok((await onSession(proxied.url, session.cookie)).logout());
    await expectProblem(session.getMe(), 401, 'unauthorized');
  });

  it('share the count of guesses, also of those sent at once', async () => {
    await ok(addUser(direct, 'ann'));
    expect(await tally(9, (hub) => login(hub, 'ANN', 'a wrong guess'))).to.deep.equal({ 401: 5, 429: 4 });
    await ok(login(proxied, 'ann', PASSWORD, from('192.0.2.1')));
  });

  it('share the limit for an address, until the minute is over', async () => {
    const session = await asNewUser(direct, { username: 'bo' });
    expect(await tally(13, (hub, index) => login(hub, `name-${index}`))).to.deep.equal({ 401: 11, 429: 2 });
    const body = { currentPassword: PASSWORD, newPassword: 'another password' };
    await expectProblem(session.changeOwnPassword({ body }), 429, 'rate_limited');
    await reopen();
    await ok(login(direct, 'bo'));
  });

  it('believe X-Forwarded-For only as far as trusted proxies wrote it', async () => {
    const addressSeen = async (hub, chain) => {
      await login(hub, 'nobody', PASSWORD, from(chain));
      return hub.logs.findLast(({ msg }) => msg === 'sign-in refused').address;
    };
    expect(await addressSeen(direct, '192.0.2.1')).to.equal('127.0.0.1');
    expect(await addressSeen(proxied, '192.0.2.1, 192.0.2.2, 10.1.2.3')).to.equal('192.0.2.2');
  });

  it('mark the cookie Secure for a public address, unless told not to', async () => {
    await ok(addUser(direct, 'cy'));
    const cookie = async () => (await login(proxied, 'cy')).headers.get('set-cookie');
    expect(await cookie()).to.include('Path=/hub/; HttpOnly; Secure');
    proxied.modules.identity.options.insecureCookies = true;
    expect(await cookie()).to.not.include('Secure');
  });
});

describe('passwords', () => {
  it('are hashed with bcrypt at cost 12, off the thread that serves requests', async () => {
    const hub = { options: {} };
    const before = performance.eventLoopUtilization();
    const hash = await hashPassword(hub, PASSWORD);
    const { idle, active } = performance.eventLoopUtilization(before);
    expect(idle).to.be.above(active);
    expect(hash).to.match(/^\$2b\$12\$/);
    expect(await verifyPassword(hub, PASSWORD, hash)).to.equal(true);
  });
});
