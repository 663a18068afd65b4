// Counts the writes a second of two built hubs with embedded databases, of which one does not sync.
import { closeSync, fdatasyncSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN_TOKEN } from '../test/support/api.ts';
import { scratchFolder } from '../test/support/cleanup.ts';
import { serveOn } from '../test/support/cli.ts';
import { newDataDir } from '../test/support/hub.ts';
import { alternate, benchmark, median, millisecondsOf, printRatios } from './measuring.ts';

const WRITES = 400;
const ROUNDS = 7;
const WARM_UP_ROUNDS = 3;
const TARGET = 0.5;

/** A small write with its audit entry. Not through the tests' client, which would spend the time checking replies. */
async function write({ url }) {
  const reply = await fetch(`${url}/v1/admin/tokens`, {
    method: 'POST',
    headers: { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' },
    body: JSON.stringify({ role: 'ui', description: 'benchmark', reason: 'benchmark' }),
  });
  const text = await reply.text();
  if (!reply.ok) throw new Error(text);
}

async function writesPerSecond(hub, writers) {
  let left = WRITES;
  const writer = async () => {
    while (left-- > 0) await write(hub);
  };
  return (WRITES * 1000) / (await millisecondsOf(() => Promise.all(Array.from({ length: writers }, writer))));
}

async function millisecondsToSync() {
  const file = openSync(join(scratchFolder(), 'page'), 'w');
  const syncPage = () => {
    writeSync(file, Buffer.alloc(8192), { position: 0 });
    fdatasyncSync(file);
  };
  const [times] = await alternate(200, [() => millisecondsOf(syncPage)]);
  closeSync(file);
  return median(times);
}

await benchmark(async () => {
  const hubs = [];
  for (const isDurable of [true, false]) hubs.push(await serveOn({ dataDir: await newDataDir() }, [], { isDurable }));
  const contenders = (writers) => hubs.map((hub) => () => writesPerSecond(hub, writers));
  await alternate(WARM_UP_ROUNDS, contenders(1));
  const figures = {};
  for (const writers of [1, 16]) {
    const [measured, baseline] = (await alternate(ROUNDS, contenders(writers))).map(median);
    figures[`Writes a second, ${writers} at a time, beside no sync`] = { measured, baseline, atLeast: TARGET };
  }
  printRatios(figures);
  console.log(`This disk syncs a page in ${(await millisecondsToSync()).toFixed(2)} ms.`);
});
