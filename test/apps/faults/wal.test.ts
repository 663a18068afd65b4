import { cpSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { openEmbedded } from '../../../db/engines/embedded.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { newDataDir } from '../../support/hub.ts';
import { mustRun, ROOT } from '../../support/programs.ts';
import { segmentsIn } from './small-disk.ts';

const walSegments = 4;
const open = (dataDir, tuning = { walSegments }) => openEmbedded(dataDir, expect.fail, tuning);
const countOf = async (db) => (await db('notes').count().first()).count;

/** Adds a row and ends a segment, so many times. */
async function fillSegments(db, count, afterEach = () => undefined) {
  await db.raw('create table if not exists notes (id serial)');
  for (let index = 0; index < count; index++) {
    await db.raw('insert into notes default values');
    await db.raw('select pg_switch_wal()');
    afterEach();
  }
}

/** What a kill would leave. */
function copyOf(dataDir) {
  const copy = scratchFolder();
  cpSync(join(dataDir, 'postgres'), join(copy, 'postgres'), { recursive: true });
  return copy;
}

describe("the embedded database's WAL", () => {
  it('stays level, with the directory and the memory, while ten times its bound is written', async () => {
    const soak = [
      fileURLToPath(new URL(`soak${extname(import.meta.url)}`, import.meta.url)),
      await newDataDir(),
      String(walSegments),
    ];
    const { stdout, stderr } = await mustRun(process.execPath, [...process.execArgv, '--expose-gc', ...soak], {
      cwd: ROOT,
    });
    expect(stderr).to.equal('');
    const samples = stdout.trim().split('\n').map(JSON.parse);
    expect(samples).to.have.length(10);
    const peak = (field, from, to) => Math.max(...samples.slice(from, to).map((sample) => sample[field]));
    expect(peak('wal'), stdout).to.be.below(walSegments * 16 + 1);
    expect(peak('directory', 5), stdout).to.be.below(peak('directory', 0, 3) + 17);
    expect(peak('memory', 5), stdout).to.be.below(peak('memory', 0, 3) * 1.1);
  });

  it('stays bounded within one transaction, which still takes effect whole or not at all', async () => {
    const dataDir = await newDataDir();
    const { db, close } = await open(dataDir);
    await fillSegments(db, 1);
    const killedBefore = await db.transaction(async (tx) => {
      await fillSegments(tx, 2 * walSegments, () => expect(segmentsIn(dataDir).length).to.be.at.most(walSegments));
      return copyOf(dataDir);
    });
    const killedAfter = copyOf(dataDir);
    await close();
    for (const [copy, rows] of [
      [killedBefore, 1],
      [killedAfter, 1 + 2 * walSegments],
    ]) {
      const recovered = await open(copy);
      expect(await countOf(recovered.db)).to.equal(rows);
      await recovered.close();
    }
  });

  it('shrinks at once when it has grown without checkpoints, after a stop and after a kill', async () => {
    const stopped = await newDataDir();
    const unbounded = await open(stopped, { walSegments: 64 });
    await fillSegments(unbounded.db, 2 * walSegments);
    const killed = copyOf(stopped);
    await unbounded.close();
    for (const dataDir of [stopped, killed]) {
      expect(segmentsIn(dataDir).length).to.be.above(walSegments);
      const { db, close } = await open(dataDir);
      expect(segmentsIn(dataDir).length).to.be.at.most(walSegments);
      await fillSegments(db, walSegments + 1);
      expect(await countOf(db)).to.equal(3 * walSegments + 1);
      await close();
    }
  });
});
