import { randomBytes, randomUUID } from 'node:crypto';
import { copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { PLACES } from '../../../apps/hub/assembly.ts';
import { fingerprintOf, generateKey, readKey } from '../../../apps/hub/secrets-key/key.ts';
import { reseal } from '../../../apps/hub/secrets-key/reseal.ts';
import { rotateKey } from '../../../apps/hub/secrets-key/rotate.ts';
import { dump } from '../../../db/backup/dump.ts';
import { readKeyState, readSealed } from '../../../db/secrets-key.ts';
import { lastingRefreshToken } from '../../../modules/identity/hub/oidc-grants.ts';
import { signInContext } from '../../../modules/identity/hub/oidc-sign-in.ts';
import { startSession } from '../../../modules/identity/hub/sessions.ts';
import { ensureAuthority } from '../../../modules/leases/hub/tunnels/authority.ts';
import { sealKubeconfig } from '../../../modules/tenants/hub/kubeconfig.ts';
import { UnreadableSecret } from '../../../platform/hub/secrets.ts';
import { FAST, startReceiver } from '../../notifications/fixtures.ts';
import { expectProblem, ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot, serveOn, storageFlags } from '../../support/cli.ts';
import { ENGINES, keyFile, onEachEngine, startTestHub } from '../../support/hub.ts';
import { createObjects } from '../../support/objects.ts';
import { eventually, mustRun, needs, ROOT } from '../../support/programs.ts';

const reason = 'test';
const SEALED_VALUE = /v1(?:-\d+)?\.[\w-]{16}\.[\w-]*\.[\w-]{22}/;
const nameOf = ({ table, column }) => `${table}.${column}`;
const failureOf = (promise) =>
  promise.then(
    () => expect.fail('It succeeded.'),
    (error) => error,
  );
const addChannel = (api, url, name = randomUUID()) =>
  api.createNotificationChannel({ body: { name, type: 'webhook', url, secret: 'a secret of some length', reason } });

function newKeyFile() {
  const file = join(scratchFolder(), 'secrets.key');
  writeFileSync(file, randomBytes(32).toString('base64'));
  return file;
}

/** Puts a secret in every place, each through the code that seals it. */
async function fill({ api, db, modules }) {
  await createObjects(api);
  const path = { namespace: 'lab', name: 'one' };
  await ok(api.issueClientCredential({ path }));
  await ok(api.issueExporterCredential({ path }));
  await db('tenants').update({
    kubeconfig: sealKubeconfig(modules.tenants, await db('tenants').first(), 'a kubeconfig'),
  });
  const sealed = modules.identity.secrets.seal('{}', signInContext('a'));
  await db('oidc_sign_ins').insert({ sha256: 'a', sealed, expires_at: '2999-01-01' });
  await db.transaction(async (tx) => {
    await startSession(tx, modules.identity, { username: 'dana', lifetime: 3600, refreshToken: 'of a session' });
    await lastingRefreshToken(
      tx,
      modules.identity.secrets,
      { issuer: 'https://example.com/', subject: 'dana' },
      'of a person',
    );
  });
}

async function openAll(db, secrets) {
  const texts = {};
  for (const place of PLACES) {
    const rows = await readSealed(db, place, place.fields);
    texts[nameOf(place)] = rows.map((row) => secrets.open(row.sealed, place.contextOf(row))).sort();
  }
  return texts;
}

onEachEngine('rotating the secrets key', (newStorage) => {
  const next = newKeyFile();
  let storage, hub, channel, authority, texts;
  const rotate = (from, to) =>
    allot(['rotate-key', ...storageFlags(storage), '--secrets-key-file', from, '--new-secrets-key-file', to]);

  before(async () => {
    storage = await newStorage();
    hub = await startTestHub(storage, { sample: true, secretsKeyFile: keyFile(), options: FAST });
    await hub.settled();
    await fill(hub);
    channel = await ok(addChannel(hub.api, (await startReceiver()).url));
    authority = await ensureAuthority(hub.modules.leases);
    texts = await openAll(hub.db, hub.platform.secrets);
  });
  after(() => hub?.stop());

  it('knows every column that is named as sealed, holds a sealed value or has the triggers', async () => {
    const known = PLACES.map(nameOf);
    const holding = new Set();
    let table;
    for await (const record of dump(hub.db)) {
      if (record.table) table = record;
      for (const [index, value] of (Array.isArray(record) ? record : []).entries())
        if (SEALED_VALUE.test(value)) holding.add(`${table.table}.${table.columns[index]}`);
    }
    expect([...holding]).to.have.members(known);

    const { rows: named } = await hub.db.raw(
      `select table_name as table, column_name as column from information_schema.columns
       where table_schema = current_schema() and column_name ~ 'sealed' and data_type !~ 'timestamp'`,
    );
    expect(known).to.include.members(named.map(nameOf));
    const { rows: triggers } = await hub.db.raw(
      `select tgrelid::regclass || '.' || tgname as name from pg_trigger where tgfoid = 'require_current_key'::regproc`,
    );
    expect(triggers.map(({ name }) => name)).to.have.members(
      known.flatMap((name) => [`${name}_inserted`, `${name}_updated`]),
    );
  });

  it('changes nothing when it is cut short, wherever that is', async () => {
    const [from, to] = [await readKey(keyFile()), await readKey(next)];
    for (const table of ['secrets_key', 'datasources', 'oidc_sign_ins', 'config_changes']) {
      await hub.db.raw(`alter table ${table} add constraint cut check (false) not valid`);
      expect((await failureOf(reseal(hub.db, from, to))).constraint).to.equal('cut');
      await hub.db.raw(`alter table ${table} drop constraint cut`);
      expect(await readKeyState(hub.db)).to.deep.equal({ id: from.id, generation: 0, retiredIds: [] });
      expect(await openAll(hub.db, hub.platform.secrets)).to.deep.equal(texts);
    }
    expect((await failureOf(reseal(hub.db, to, from))).message).to.include('Give the one that the hub runs with');
    expect((await failureOf(reseal(hub.db, from, from))).message).to.include('the same');
  });

  it('keeps every secret, and leaves none to the old key', async () => {
    const old = await readKey(keyFile());
    await hub.stop();
    const { code, stderr } = await rotate(keyFile(), next);
    expect(code, stderr).to.equal(0);
    expect(stderr).to.include(`Backups from before the rotation need key ${fingerprintOf(old.id)}`);
    const refusal = await failureOf(startTestHub(storage, { secretsKeyFile: keyFile(), acceptNewSecretsKey: true }));
    expect(refusal.message).to.include('rotated out');

    hub = await startTestHub(storage, { sample: true, secretsKeyFile: next, options: FAST });
    expect(await openAll(hub.db, hub.platform.secrets)).to.deep.equal(texts);
    expect(await ensureAuthority(hub.modules.leases)).to.deep.equal(authority);
    expect((await ok(hub.api.testNotificationChannel({ path: { channelId: channel.id } }))).ok).to.equal(true);
    for (const place of PLACES) {
      for (const row of await readSealed(hub.db, place, place.fields))
        expect(() => old.secrets(1).open(row.sealed, place.contextOf(row))).to.throw(UnreadableSecret);
      const write = hub.db(place.table).update({ [place.column]: old.secrets(0).seal('late', '') });
      expect((await failureOf(write)).code, nameOf(place)).to.equal('AL001');
    }
    const { items } = await ok(hub.api.queryConfigAudit({ query: { action: 'SecretsKeyRotated' } }));
    expect(items.map(({ before }) => before)).to.deep.equal([{ fingerprint: fingerprintOf(old.id) }]);

    const current = await readKey(next);
    expect(await reseal(hub.db, old, current), 'a second run').to.equal(undefined);
    expect((await failureOf(reseal(hub.db, current, old))).message).to.include('rotated out earlier');
  });
});

describe('the code that seals', () => {
  it('is all known to the rotation', async () => {
    const { stdout } = await mustRun('grep', ['-rc', '\\.seal(', 'apps', 'modules', 'platform', 'handlers', 'db'], {
      cwd: ROOT,
    });
    const calls = stdout.split('\n').filter((line) => /:[1-9]/.test(line));
    expect(calls, 'Add the column to its module’s sealed, then its writer here.').to.have.members([
      'modules/identity/hub/oidc-grants.ts:1',
      'modules/identity/hub/oidc-refresh.ts:1',
      'modules/identity/hub/oidc-sign-in.ts:1',
      'modules/identity/hub/sessions.ts:1',
      'modules/fleet/hub/datasources/connection.ts:1',
      'modules/leases/hub/credentials.ts:1',
      'modules/notifications/hub/receivers.ts:2',
      'apps/hub/secrets-key/reseal.ts:1',
      'modules/tenants/hub/kubeconfig.ts:1',
      'modules/leases/hub/tunnels/authority.ts:1',
      // Handed out, and not stored.
      'modules/leases/hub/tunnels/offers.ts:1',
    ]);
  });
});

describe('a replica that still has the old key', () => {
  needs('postgres');
  const NOWHERE = 'https://127.0.0.1:9';

  it('loses no secret that it acknowledged during the rotation, and then writes and gives up none', async () => {
    const storage = await ENGINES.PostgreSQL();
    const [stale, next] = [await startTestHub(storage), newKeyFile()];
    const acknowledged = [];
    const write = async () => {
      let reply;
      while ((reply = await addChannel(stale.api, NOWHERE)).status === 201) acknowledged.push(reply.body.id);
      await expectProblem(reply, 503, 'secrets_key_replaced');
    };
    const writers = Promise.all([write(), write(), write()]);
    await eventually(() => acknowledged.length > 5);
    await rotateKey(storage, { current: keyFile(), next }, console.warn);
    await writers;

    const test = stale.api.testNotificationChannel({ path: { channelId: acknowledged[0] } });
    await expectProblem(test, 503, 'secrets_key_replaced');
    const texts = await openAll(stale.db, (await readKey(next)).secrets(1));
    expect(texts['notification_channels.sealed_url']).to.have.length(acknowledged.length);
    await stale.stop();
  });

  it('stops, and does not start again, even where no secret is stored', async () => {
    const storage = await ENGINES.PostgreSQL();
    const stale = await serveOn(storage);
    await rotateKey(storage, { current: keyFile(), next: newKeyFile() }, console.warn);
    await eventually(stale.hasExited);
    expect([await stale.stop(), stale.stderr.includes('Start this replica with the new one')]).to.deep.equal([1, true]);
    expect((await failureOf(startTestHub(storage))).message).to.include('rotated out');
  });
});

describe("rotating an embedded hub's own key", () => {
  it('keeps the old one beside it, and survives a crash between any two steps', async () => {
    const storage = await ENGINES.embedded();
    const file = join(storage.dataDir, 'secrets.key');
    let hub = await startTestHub(storage);
    await ok(addChannel(hub.api, 'https://127.0.0.1:9'));
    const texts = await openAll(hub.db, hub.platform.secrets);
    expect((await allot(['rotate-key', ...storageFlags(storage)])).code, 'while the hub runs').to.equal(1);
    await hub.stop();
    const expectWhole = async () => {
      hub = await startTestHub(storage);
      expect(await openAll(hub.db, hub.platform.secrets)).to.deep.equal(texts);
      await hub.stop();
    };

    // Before the commit.
    await generateKey(`${file}.next`);
    await expectWhole();

    const [old, retired] = [readFileSync(file, 'utf8'), `${file}.${fingerprintOf((await readKey(file)).id)}`];
    const { code, stderr } = await allot(['rotate-key', ...storageFlags(storage)]);
    expect([code, stderr.includes(retired), readFileSync(retired, 'utf8')], stderr).to.deep.equal([0, true, old]);

    // After the commit: with the old key still in place, and with it moved aside.
    for (const isOldInPlace of [true, false]) {
      renameSync(file, `${file}.next`);
      if (isOldInPlace) copyFileSync(retired, file);
      await expectWhole();
      expect([existsSync(`${file}.next`), readFileSync(retired, 'utf8')]).to.deep.equal([false, old]);
    }
  });
});
