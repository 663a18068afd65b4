import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const cleanups = [];

/** Runs after the last test, latest first. Cleaning up earlier as well must be harmless. */
export function atTheEnd(cleanup) {
  cleanups.push(cleanup);
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'allot-test-'));
  atTheEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** For something costly that several suites share. */
export function once(create) {
  let created;
  return () => (created ??= create());
}

export const mochaHooks = {
  async afterAll() {
    for (const cleanup of cleanups.reverse()) await cleanup();
  },
};
