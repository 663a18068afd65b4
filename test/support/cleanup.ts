import { chmodSync, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ROOM_IN_MEMORY = 10 * 2 ** 30;
/** Global, because mocha may load this file twice: as CommonJS, and again for a test that only loads as a module. */
const cleanups = (globalThis[Symbol.for('allot.tests.cleanups')] ??= []);

/** Runs after the last test, latest first. Cleaning up earlier as well must be harmless. */
export function atTheEnd(cleanup) {
  cleanups.push(cleanup);
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'allot-test-'));
  atTheEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Tests write and delete a great many files. Linux can keep them in memory, unless TMPDIR names a place. */
export function keepScratchInMemory() {
  if (process.env.TMPDIR || process.platform !== 'linux') return;
  const mount = / \/dev\/shm tmpfs (\S+)/.exec(readFileSync('/proc/mounts', 'utf8'));
  if (!mount || mount[1].includes('noexec')) return;
  const { bavail, bsize } = statfsSync('/dev/shm');
  if (bavail * bsize < ROOM_IN_MEMORY) return;
  const folder = (process.env.TMPDIR = mkdtempSync('/dev/shm/allot-test-'));
  // PostgreSQL may run as another user.
  chmodSync(folder, 0o711);
  // Also after an interruption, or the memory would stay taken.
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
}

/** For something costly that several suites share. */
export function once(create) {
  let created;
  return () => (created ??= create());
}

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

export const mochaHooks = { afterAll: cleanUp };
