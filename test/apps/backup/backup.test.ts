import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import fc from 'fast-check';
import { backUp, verifyBackup } from '../../../apps/hub/backup/backup.ts';
import { readBackup, writeBackup } from '../../../apps/hub/backup/file.ts';
import { restore } from '../../../apps/hub/backup/restore.ts';
import { addSampleHistory } from '../../../apps/hub/sample/history.ts';
import { dump } from '../../../db/backup/dump.ts';
import { appliedMigrations, migrateTo } from '../../../db/migrate.ts';
import { connectDatabase } from '../../../db/open.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { addChannel, FAST, startReceiver } from '../../notifications/fixtures.ts';
import { ok, signIn } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot, BUILT, storageFlags } from '../../support/cli.ts';
import { EMPTY, ENGINES, keyFile, onEachEngine, startTestHub } from '../../support/hub.ts';
import { createObjects } from '../../support/objects.ts';
import { mustRun, needs } from '../../support/programs.ts';
import { expectNothingLost, startWriting } from '../faults/load.ts';

const folder = scratchFolder();
let files = 0;
const newFile = () => join(folder, `${++files}.backup`);
const named = (path) => ({ path, name: path });

async function withDb(storage, work) {
  const { db, close } = await connectDatabase(storage, console.warn);
  return work(db).finally(close);
}

async function tablesOf(records) {
  const tables = {};
  let rows;
  for await (const record of records) {
    if (record.table) rows = tables[record.table] = [];
    else if (Array.isArray(record)) rows.push(JSON.stringify(record));
  }
  for (const all of Object.values(tables)) all.sort();
  return tables;
}

describe('a backup of an embedded hub', () => {
  needs('postgres');
  const file = newFile();
  let source, session, channel, epoch;

  before(async () => {
    source = await ENGINES.embedded();
    const hub = await startTestHub(source, { sample: true, secretsKeyFile: keyFile(), options: FAST });
    await hub.settled();
    await addSampleHistory(hub.modules);
    await createObjects(hub.api);
    channel = await addChannel(hub.api, (await startReceiver()).url);
    session = await signIn(hub.url, 'dana');
    [epoch] = await hub.db('epoch').pluck('id');
    await hub.stop();
    const { code, stderr } = await allot(['backup', file, ...storageFlags(source)]);
    expect(code, stderr).to.equal(0);
  });

  it('moves every row to PostgreSQL, where the hub goes on under a new epoch', async () => {
    const target = await EMPTY.PostgreSQL();
    const { code, stderr } = await allot(['restore', file, '--planned-move', ...storageFlags(target)]);
    expect([code, stderr.includes('--secrets-key-file')], stderr).to.deep.equal([0, true]);

    const [before, after] = [await tablesOf(readBackup(file)), await withDb(target, (db) => tablesOf(dump(db)))];
    expect(Object.values(before).filter(({ length }) => length > 0).length).to.be.above(35);
    const changed = Object.keys(before).filter((table) => before[table].join() !== after[table].join());
    expect(changed).to.have.members(['config_changes', 'coordination_revisions', 'epoch', 'sessions']);
    expect(after.config_changes).to.have.length(before.config_changes.length + 1);

    const hub = await startTestHub(target, { options: FAST });
    expect(await hub.db('epoch').pluck('id')).to.not.include(epoch);
    expect((await fetch(`${hub.url}/v1/me`, { headers: { cookie: session.cookie } })).status).to.equal(401);
    await signIn(hub.url, 'dana');
    expect((await ok(hub.api.testNotificationChannel({ path: { channelId: channel.id } }))).ok).to.equal(true);
    await ok(hub.api.createTeam({ body: { id: 'later', reason: 'The sequences go on' } }));
    const { items } = await ok(hub.api.queryConfigAudit({ query: { limit: 3 } }));
    expect(items.map(({ action }) => action)).to.include.members(['TeamCreated', 'DatabaseRestored']);
    await hub.stop();
  });

  it('holds neither the key nor a secret, and is for its owner alone', () => {
    const text = gunzipSync(readFileSync(file)).toString();
    for (const secret of ['thirty-two bytes', 'a-token"', 'private-part', 'a password for tests'])
      expect(text.includes(secret), secret).to.equal(false);
    expect(statSync(file).mode & 0o777).to.equal(0o600);
  });

  it('replaces no file and no database unasked', async () => {
    const refusals = [
      [['backup', file, ...storageFlags(source)], 2, '--force'],
      [['backup', newFile(), '--data-dir', join(folder, 'nowhere')], 1, 'There is no database'],
      [['restore', file, ...storageFlags(source)], 1, 'never overwrites'],
    ];
    for (const [args, code, message] of refusals) {
      const result = await allot(args);
      expect([result.code, result.stderr.includes(message)], result.stderr).to.deep.equal([code, true]);
    }
    expect(readdirSync(folder).filter((name) => !name.endsWith('.backup'))).to.deep.equal([]);
  });

  it('is refused when cut off, with nothing changed', async () => {
    const [cut, dataDir] = [newFile(), join(scratchFolder(), 'new')];
    writeFileSync(cut, readFileSync(file).subarray(0, -20));
    const { code, stderr } = await allot(['restore', cut, '--data-dir', dataDir]);
    expect([code, existsSync(dataDir)]).to.deep.equal([1, false]);
    expect(stderr).to.include('cut off or damaged');
  });

  it('leaves the database empty when a row is refused halfway', async () => {
    async function* withBadRow() {
      for await (const record of readBackup(file)) {
        yield record;
        if (record.table === 'users') yield record.columns.map(() => null);
      }
    }
    const [bad, target] = [newFile(), await EMPTY.PostgreSQL()];
    await writeBackup(bad, withBadRow());
    const { code, stderr } = await allot(['restore', bad, ...storageFlags(target)]);
    expect([code, stderr.includes('changed nothing')], stderr).to.deep.equal([1, true]);
    expect(await withDb(target, (db) => db('pg_tables').where({ schemaname: 'public' }))).to.deep.equal([]);
  });
});

onEachEngine('a backup of a hub that is being written to', (newStorage) => {
  it('is of one moment, and goes through a pipe into a new data directory', async () => {
    const source = await newStorage();
    const hub = await startTestHub(source);
    const load = startWriting(() => hub.api);
    await load.untilAcknowledged();
    const acknowledged = [...load.acknowledged];
    const file = newFile();
    const program = [process.execPath, BUILT];
    await mustRun('sh', ['-c', `"$@" > '${file}'`, 'sh', ...program, 'backup', '-', ...storageFlags(source)]);
    await load.stop();
    await hub.stop();
    expect(load.refusals).to.deep.equal([]);

    const target = { dataDir: join(scratchFolder(), 'new') };
    await mustRun(process.execPath, [BUILT, 'restore', '-', ...storageFlags(target)], { input: readFileSync(file) });
    const restored = await startTestHub(target);
    await expectNothingLost(restored.api, { acknowledged });
    await restored.stop();
  });
});

describe('a backup file', () => {
  needs('postgres');
  const records = [
    { takenAt: 'then', migrations: [] },
    { table: 't', columns: ['a'] },
    ['é\n'],
    [null],
    { sequences: {} },
  ];
  const failureOf = async (content) => {
    const file = newFile();
    writeFileSync(file, content);
    return verifyBackup(file).then(
      () => undefined,
      (error) => (expect(error).to.be.instanceOf(SetupError), error.message),
    );
  };
  let packed, text;
  before(async () => {
    const file = newFile();
    await writeBackup(file, records);
    packed = readFileSync(file);
    text = gunzipSync(packed).toString();
  });

  it('is read unpacked too, and with other line ends', async () => {
    for (const content of [packed, text, text.replaceAll('\n', '\r\n')])
      expect(await failureOf(content)).to.equal(undefined);
  });

  it('is refused wherever it is cut, and whichever of its records is changed', async () => {
    for (let length = 0; length < packed.length; length++)
      expect(await failureOf(packed.subarray(0, length))).to.not.equal(undefined);
    const place = fc.integer({ min: text.indexOf('\n'), max: text.length - 1 });
    const property = fc.asyncProperty(place, fc.constantFrom('', 'x', '\n', '"', '7'), async (at, instead) => {
      fc.pre(text[at] !== instead);
      expect(await failureOf(gzipSync(text.slice(0, at) + instead + text.slice(at + 1)))).to.not.equal(undefined);
    });
    await fc.assert(property, { seed: 9, numRuns: 300 });
  });

  it('is told from another file, and from one of a newer format', async () => {
    expect(await failureOf('series,timestamp\n')).to.include('is no backup of Allot');
    expect(await failureOf(text.replace('"version":1', '"version":2'))).to.include('from a newer Allot');
  });

  it('of an older schema is migrated, and of a newer one refused', async () => {
    const [older, target, file] = [await EMPTY.PostgreSQL(), await EMPTY.PostgreSQL(), newFile()];
    await withDb(older, (db) => db.transaction((tx) => migrateTo(tx, ['001-foundation'])));
    await backUp(older, file, console.warn);
    await restore(named(file), target, console.warn);
    expect(await withDb(target, appliedMigrations)).to.include('017-secrets-key');

    const newer = newFile();
    await writeBackup(newer, [{ takenAt: 'then', migrations: ['001-foundation', '999-future'] }]);
    expect((await allot(['restore', '--dry-run', newer])).stderr).to.include('from a newer Allot (999-future)');
  });
});
