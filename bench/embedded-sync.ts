// Counts the writes a second of two built hubs with embedded databases, of which one does not sync.
import { randomUUID } from 'node:crypto';
import { closeSync, fdatasyncSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { leaseOf } from '../test/coordination/fixtures.ts';
import { ADMIN_TOKEN } from '../test/support/api.ts';
import { scratchFolder } from '../test/support/cleanup.ts';
import { serveOn } from '../test/support/cli.ts';
import { newDataDir } from '../test/support/hub.ts';
import { alternate, benchmark, median, millisecondsOf, printRatios } from './measuring.ts';

const WRITES = 96;
const ROUNDS = 9;
const WARM_UP_ROUNDS = 5;
const TARGET = 0.5;

/** Not through the tests' client, which would spend the time checking replies. */
async function send(method, url, lease) {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' };
  const reply = await fetch(url, { method, headers, body: JSON.stringify(lease) });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/** Each writer renews a Lease of its own. No write is cheaper, so a sync weighs most here. */
async function writesPerSecond(hub, writers) {
  const url = `${hub.url}/apis/coordination.k8s.io/v1/namespaces/locks/leases`;
  const leases = await Promise.all(Array.from({ length: writers }, () => send('POST', url, leaseOf(randomUUID()))));
  let left = WRITES;
  const renew = async (lease) => {
    while (left-- > 0) {
      lease = await send('PUT', `${url}/${lease.metadata.name}`, { ...lease, spec: { leaseTransitions: left } });
    }
  };
  return (WRITES * 1000) / (await millisecondsOf(() => Promise.all(leases.map(renew))));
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
