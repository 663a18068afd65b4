import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { startHub } from '../../apps/hub/start.ts';
import { openDatabase } from '../../db/open.ts';
import { ADMIN_TOKEN, apiAt } from './api.ts';
import { atTheEnd, once, scratchFolder } from './cleanup.ts';
import { migratedTemplate, newDatabase } from './postgres.ts';
import { needs } from './programs.ts';

/** Creating an embedded database takes seconds, and copying one does not. `make test` shares one between its processes. */
export const embeddedTemplate = once(async () => {
  if (process.env.EMBEDDED_TEMPLATE) return process.env.EMBEDDED_TEMPLATE;
  const dataDir = scratchFolder();
  await (await openDatabase({ dataDir }, console.warn)).close();
  return dataDir;
});

export async function newDataDir() {
  const dataDir = scratchFolder();
  cpSync(await embeddedTemplate(), dataDir, { recursive: true });
  return dataDir;
}

export const keyFile = once(() => {
  const file = join(scratchFolder(), 'secrets.key');
  writeFileSync(file, 'a key for tests, of thirty-two bytes or more\n');
  return file;
});

/** Copies of one migrated database, so all have the same epoch. */
export const ENGINES = {
  embedded: async () => ({ dataDir: await newDataDir() }),
  PostgreSQL: async () => ({ url: await newDatabase(await migratedTemplate()) }),
};

/** Without a schema: for a first start, a restore, or an epoch of its own. */
export const EMPTY = {
  embedded: async () => ({ dataDir: scratchFolder() }),
  PostgreSQL: async () => ({ url: await newDatabase() }),
};

/** Runs a suite on both engines. It gets a function that makes a new database. */
export function onEachEngine(title, suite) {
  for (const [engine, newStorage] of Object.entries(ENGINES)) {
    describe(`${title} (${engine})`, () => {
      if (engine === 'PostgreSQL') needs('postgres');
      suite(newStorage, engine);
    });
  }
}

/** Every test signs in from the same address, and need not wait for a strong hash. */
const QUICK_SIGN_IN = { passwordCost: 4, attemptsPerAddress: 10_000 };

/** A hub in this process, on a free loopback port, that can call nothing but loopback. */
export async function startTestHub(storage, config = {}) {
  const {
    adminToken,
    prometheus,
    clusterLabel,
    interval,
    grpc,
    options = {},
    ...rest
  } = { adminToken: ADMIN_TOKEN, ...config };
  const logs = [];
  const running = await startHub(
    {
      storage,
      secretsKeyFile: 'url' in storage ? keyFile() : undefined,
      listen: { host: '127.0.0.1', port: 0 },
      sample: false,
      outboundAllow: ['127.0.0.1'],
      ...rest,
      options: {
        ...options,
        identity: { ...QUICK_SIGN_IN, adminToken, ...options.identity },
        fleet: { prometheus, clusterLabel, ...options.fleet },
        rightsizing: { interval },
        leases: { grpc, ...options.leases },
      },
    },
    pino({ level: 'debug' }, { write: (line) => logs.push(JSON.parse(line)) }),
  );
  const stop = once(running.stop);
  atTheEnd(stop);
  return {
    ...running,
    stop,
    logs,
    db: running.platform.db,
    api: apiAt(running.url),
    as: (token) => apiAt(running.url, token),
  };
}

/** Inside a `describe`: one hub for its tests, with its first runs done. */
export function useHub(newStorage, config) {
  const hub = {};
  before(async () => {
    Object.assign(hub, await startTestHub(await newStorage(), config));
    await hub.settled();
  });
  after(() => hub.stop?.());
  return hub;
}
