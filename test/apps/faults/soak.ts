// Writes ten times the WAL's bound into the embedded database, and prints sizes in MB after each tenth. It is a process
// of its own, so that the memory is the database's. At the real bound: npx tsx test/apps/faults/soak.ts DIR 16
import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openEmbedded } from '../../../db/engines/embedded.ts';

const MB = 2 ** 20;
const ROWS = 2000;
const [dataDir, walSegments] = [process.argv[2], Number(process.argv[3])];
const { db, close } = await openEmbedded(dataDir, console.error, { isDurable: true, walSegments });

function sizeOf(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0) / MB;
}

const walPosition = async () => Number((await db.raw(`select pg_current_wal_lsn() - '0/0' as at`)).rows[0].at) / MB;

await db.raw('create table soak (id integer primary key, body text)');
await db.raw(`insert into soak select generate_series(1, ${ROWS})`);
const began = await walPosition();
for (let tenth = 1, id = 0; tenth <= 10; tenth++) {
  let wal = 0;
  while ((await walPosition()) - began < tenth * walSegments * 16) {
    // Small commits, as of requests, and a large one, as of a run.
    for (let count = 0; count < 10; count++) {
      const body = randomBytes(750).toString('base64');
      await db.transaction((tx) =>
        tx('soak')
          .where({ id: ++id % ROWS })
          .update({ body }),
      );
    }
    await db('soak').update({ body: randomBytes(1350).toString('base64') });
    wal = Math.max(wal, sizeOf(join(dataDir, 'postgres/pg_wal')));
  }
  // Garbage that V8 has not got round to is no growth.
  globalThis.gc?.();
  console.log(JSON.stringify({ wal, directory: sizeOf(dataDir), memory: process.memoryUsage.rss() / MB }));
}
await close();
