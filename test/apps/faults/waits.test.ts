import { expect } from 'chai';
import { dump } from '../../../db/backup/dump.ts';
import { BULK, setBounds } from '../../../db/bounds.ts';
import { isUnavailable } from '../../../db/database.ts';
import { lockSchema } from '../../../db/migrate.ts';
import { connectDatabase, openDatabase } from '../../../db/open.ts';
import { ENGINES } from '../../support/hub.ts';
import { startLink } from '../../support/link.ts';
import { needs } from '../../support/programs.ts';

const SHOW = `select current_setting('lock_timeout') as lock, current_setting('statement_timeout') as statement,
  current_setting('idle_in_transaction_session_timeout') as idle`;
const boundsIn = async (db) => (await db.raw(SHOW)).rows[0];
const ORDINARY = { lock: '5s', statement: '1min', idle: '10s' };
const NONE = { lock: '0', statement: '0', idle: '0' };

describe('waits on PostgreSQL', () => {
  needs('postgres');
  const opened = [];
  const connect = async (storage, open = connectDatabase) => {
    opened.push(await open(storage, () => undefined));
    return opened.at(-1).db;
  };
  afterEach(() => Promise.all(opened.splice(0).map((database) => database.close())));

  it('are bounded, and less tightly for just the transaction that asks', async () => {
    const db = await connect(await ENGINES.PostgreSQL());
    const boundsAfter = (ask) => db.transaction((tx) => ask(tx).then(() => boundsIn(tx)));
    expect(await boundsAfter((tx) => setBounds(tx, BULK))).to.deep.equal({ lock: '5s', statement: '1h', idle: '1min' });
    expect(await boundsAfter(lockSchema)).to.deep.equal({ ...NONE, idle: '1min' });
    expect([await boundsIn(db), await db.transaction(boundsIn)]).to.deep.equal([ORDINARY, ORDINARY]);
  });

  it("leave no setting behind for a pooler's other clients", async () => {
    const db = await connect((await startLink(await ENGINES.PostgreSQL(), { asPooler: true })).storage);
    expect([await db.transaction(boundsIn), await boundsIn(db)]).to.deep.equal([ORDINARY, NONE]);
  });

  it('end on a connection that has gone silent, but not for a long statement or the slow reader of a backup', async () => {
    const storage = await ENGINES.PostgreSQL();
    const link = await startLink(storage);
    const [healthy, forgotten] = [await connect(storage, openDatabase), await connect(link.storage)];
    const backup = dump(healthy);
    await backup.next();
    link.silence();
    const [error] = await Promise.all([
      forgotten.raw('select 1').catch((error) => error),
      healthy.raw('select pg_sleep(10.5)'),
    ]);
    expect(isUnavailable(error), String(error)).to.equal(true);
    await forgotten.raw('select 1');
    let last;
    for await (const record of backup) last = record;
    expect(last).to.have.property('sequences');
  });
});
