import { join } from 'node:path';
import { ADMIN_TOKEN, apiAt } from './api.ts';
import { scratchFolder } from './cleanup.ts';
import { keyFile } from './hub.ts';
import { eventually, ROOT, run, start } from './programs.ts';

/** The built program, which `make test` brings up to date. */
export const BUILT = join(ROOT, 'dist/apps/cli/main.js');

/** Optimizing the embedded database's WebAssembly does not pay in a test's seconds. Benchmarks run without the flag. */
const NODE_FLAGS = process.execArgv.filter((flag) => flag === '--liftoff-only');

const SKIP_SYNC = `--import=${new URL('skip-sync.js', import.meta.url).href}`;

/** A test of durability passes `isDurable`. Benchmarks, which do not run in mocha, always sync. */
export function commandFor(args, { program = BUILT, launcher = [], isDurable = !globalThis.describe } = {}) {
  const [command, ...words] = [
    ...launcher,
    process.execPath,
    ...NODE_FLAGS,
    ...(isDurable ? [] : [SKIP_SYNC]),
    program,
  ];
  return [command, [...words, ...args]];
}

function optionsFor({ env, cwd = scratchFolder() }) {
  return {
    cwd,
    env: { PATH: process.env.PATH, ALLOT_OUTBOUND_ALLOW: '127.0.0.1', ALLOT_LISTEN: '127.0.0.1:0', ...env },
  };
}

export function allot(args, options = {}) {
  return run(...commandFor(args, options), optionsFor(options));
}

/** Starts `allot serve` and waits until it has printed `until`. */
export async function serve(args, options = {}) {
  const { until = /curl .*\n\n/ } = options;
  const hub = start(...commandFor(['serve', ...args], options), optionsFor(options));
  await eventually(
    () => until.test(hub.stdout) || hub.hasExited(),
    () => hub.stdout + hub.stderr,
  );
  if (hub.hasExited()) throw new Error(`allot serve ended: ${hub.stderr}`);
  return Object.assign(hub, {
    url: /listening on (\S+)/.exec(hub.stdout)[1],
    token: /ALLOT_TOKEN=(\S+)/.exec(hub.stdout)?.[1],
  });
}

export const storageFlags = ({ url, dataDir }) => (url ? ['--database-url', url.href] : ['--data-dir', dataDir]);

/** The built hub on a database of `ENGINES`, with the tests' key and admin token. */
export async function serveOn(storage, args = [], { env, ...options } = {}) {
  const key = storage.url ? ['--secrets-key-file', keyFile()] : [];
  const hub = await serve([...storageFlags(storage), ...key, ...args], {
    env: { ALLOT_ADMIN_TOKEN: ADMIN_TOKEN, ...env },
    until: /listening on \S+\s/,
    ...options,
  });
  return Object.assign(hub, { api: apiAt(hub.url), as: (token) => apiAt(hub.url, token) });
}
