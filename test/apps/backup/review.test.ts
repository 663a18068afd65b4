import { join } from 'node:path';
import { expect } from 'chai';
import { backUp } from '../../../apps/hub/backup/backup.ts';
import { restore } from '../../../apps/hub/backup/restore.ts';
import { hashToken } from '../../../modules/identity/hub/tokens.ts';
import { findDeviceIdentity } from '../../../modules/leases/hub/authentication.ts';
import { addUser, change, login, reason } from '../../identity/fixtures.ts';
import { ADMIN_TOKEN, expectProblem, ok, PASSWORD, signIn } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot, storageFlags } from '../../support/cli.ts';
import { EMPTY, keyFile, onEachEngine, startTestHub } from '../../support/hub.ts';

const CONFIG = { options: { identity: { adminPassword: 'from the environment' } } };
const { adminPassword } = CONFIG.options.identity;
const inLab = (name) => ({ path: { namespace: 'lab', name } });

onEachEngine('credentials after a restore', (newStorage, engine) => {
  const file = join(scratchFolder(), 'allot.backup');
  const start = (storage, config) => startTestHub(storage, { secretsKeyFile: keyFile(), ...CONFIG, ...config });
  const emptyStorage = () => (engine === 'embedded' ? { dataDir: join(scratchFolder(), 'new') } : EMPTY.PostgreSQL());
  const suspendedIn = async (api) => (await ok(api.listSuspendedCredentials())).items.map(({ id }) => id);
  const expectSuspended = async (call) =>
    expect((await expectProblem(call, 401, 'credential_suspended')).detail).to.include('restored from a backup');
  let source, leaked, kept, revokedBefore, client, exporter, session;

  before(async () => {
    source = await newStorage();
    const hub = await start(source);
    const create = (role) => ok(hub.api.createToken({ body: { role, description: role, reason } }));
    [leaked, kept, revokedBefore] = [await create('admin'), await create('ui'), await create('admin')];
    await ok(hub.api.revokeToken({ path: { tokenId: revokedBefore.token.id }, body: { reason } }));
    for (const username of ['left', 'phished', 'stays']) await ok(addUser(hub, username, { role: 'admin' }));
    await ok(hub.api.createClient({ ...inLab(), body: { metadata: { name: 'ci' } } }));
    await ok(hub.api.createExporter({ ...inLab(), body: { metadata: { name: 'pi' } } }));
    client = (await ok(hub.api.issueClientCredential(inLab('ci')))).token;
    exporter = (await ok(hub.api.issueExporterCredential(inLab('pi')))).token;
    session = await signIn(hub.url, 'stays');
    await backUp(source, file, console.warn);
    await ok(hub.api.revokeToken({ path: { tokenId: leaked.token.id }, body: { reason } }));
    await hub.stop();
  });

  describe('that was not planned', () => {
    let hub;
    const cli = (...args) => allot(args, { env: { ALLOT_URL: hub.url, ALLOT_TOKEN: ADMIN_TOKEN } });
    before(async () => {
      const target = await emptyStorage();
      expect((await restore({ path: file, name: file }, target, console.warn)).suspended).to.equal(9);
      hub = await start(target);
    });
    after(() => hub?.stop());

    it('are all refused, but for those in the environment', async () => {
      for (const token of [leaked.value, kept.value, client]) await expectSuspended(hub.as(token).getMe());
      const failure = await findDeviceIdentity(hub.db, hashToken(exporter)).catch((error) => error);
      expect(failure).to.include({ status: 401, code: 'credential_suspended' });
      await expectProblem(hub.as(revokedBefore.value).getMe(), 401, 'invalid_token');
      await expectSuspended(login(hub, 'left'));
      await expectProblem(login(hub, 'left', 'a wrong guess'), 401, 'invalid_credentials');

      expect(await suspendedIn(await signIn(hub.url, 'admin', adminPassword))).to.deep.equal([
        `token:${leaked.token.id}`,
        `token:${kept.token.id}`,
        'user:left',
        'user:phished',
        'user:stays',
        'client:lab/ci',
        'exporter:lab/pi',
      ]);
      expect((await cli('suspended')).stdout).to.include('client:lab/ci');
      expect((await cli('tokens')).stdout).to.include('suspended');
    });

    it('are reinstated by name, all of those named or none', async () => {
      const reinstate = (body) => hub.api.reinstateCredentials({ body: { reason, ...body } });
      const id = `token:${kept.token.id}`;
      for (const body of [{}, { all: false }, { all: true, ids: [id] }])
        await expectProblem(reinstate(body), 400, 'invalid_ids');
      await expectProblem(reinstate({ ids: [id, `token:${revokedBefore.token.id}`] }), 409, 'not_suspended');
      await expectSuspended(hub.as(kept.value).getMe());

      expect((await cli('suspended', 'reinstate', id, '--reason', 'Checked')).stdout).to.include('1 credential');
      await ok(hub.as(kept.value).getMe());
      await expectSuspended(hub.as(leaked.value).getMe());
      const [entry] = (await ok(hub.api.queryConfigAudit({ query: { targetId: kept.token.id } }))).items;
      expect(entry).to.include({ action: 'CredentialReinstated', reason: 'Checked' });
      const [all] = (await ok(hub.api.queryConfigAudit({ query: { action: 'CredentialsSuspended' } }))).items;
      expect(all.after).to.deep.equal({ suspended: 9 });
    });

    it('stay dead if the review revokes or replaces them, and the rest come back at once', async () => {
      await ok(hub.api.revokeToken({ path: { tokenId: leaked.token.id }, body: { reason } }));
      await ok(change(hub, 'updateUser', 'left', { disabled: true }));
      const password = 'a new password';
      await ok(hub.api.resetUserPassword({ path: { username: 'phished' }, body: { password, reason } }));
      await ok(hub.as((await ok(hub.api.issueClientCredential(inLab('ci')))).token).listLeases(inLab()));
      await ok(login(hub, 'phished', password));

      const { items } = await ok(hub.api.reinstateCredentials({ body: { all: true, reason } }));
      expect(items.map(({ id }) => id)).to.deep.equal(['user:stays', 'exporter:lab/pi']);
      expect(await suspendedIn(hub.api)).to.deep.equal([]);
      await ok(login(hub, 'stays'));
      expect(await findDeviceIdentity(hub.db, hashToken(exporter))).to.include({ name: 'pi' });
      for (const token of [leaked.value, client]) await expectProblem(hub.as(token).getMe(), 401, 'invalid_token');
      for (const name of ['left', 'phished']) await expectProblem(login(hub, name), 401, 'invalid_credentials');
    });
  });

  it('keep working in a planned move', async () => {
    const target = await emptyStorage();
    const { code, stderr } = await allot(['restore', file, '--planned-move', ...storageFlags(target)]);
    expect([code, stderr.includes('Suspended')], stderr).to.deep.equal([0, false]);
    const hub = await start(target);
    for (const token of [kept.value, client]) await ok(hub.as(token).listLeases(inLab()));
    await ok(login(hub, 'stays'));
    expect(await suspendedIn(hub.api)).to.deep.equal([]);
    await hub.stop();
  });

  it('by other means are suspended by the new epoch, and an admin gets in without reviving any', async () => {
    let hub = await start(source);
    const restart = async (config) => {
      await hub.stop();
      hub = await start(source, config);
    };
    const admin = await signIn(hub.url, 'admin', adminPassword);
    await ok(admin.changeOwnPassword({ body: { currentPassword: adminPassword, newPassword: PASSWORD } }));
    await ok(hub.api.revokeToken({ path: { tokenId: '1' }, body: { reason } }));
    await hub.db.raw('update epoch set id = default');

    await restart();
    await expectProblem(hub.api.getMe(), 401, 'invalid_token');
    await expectProblem(login(hub, 'admin', adminPassword), 401, 'invalid_credentials');
    await expectSuspended(login(hub, 'admin'));
    await expectSuspended(hub.as(kept.value).getMe());
    expect(await hub.db('sessions').where({ username: session.me.user.username })).to.deep.equal([]);

    await restart({ adminToken: undefined, options: { identity: { adminPassword: 'a new value' } } });
    await ok(login(hub, 'admin', 'a new value'));
    const generated = hub.as(hub.adminAccess.value);
    expect(await suspendedIn(generated)).to.include(`token:${kept.token.id}`);
    const { items } = await ok(generated.queryConfigAudit({ query: { action: 'CredentialsSuspended' } }));
    expect(items).to.have.length(1);
    await hub.stop();
  });
});
