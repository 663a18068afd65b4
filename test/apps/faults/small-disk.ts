import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratchFolder } from '../../support/cleanup.ts';
import { eventually, start } from '../../support/programs.ts';

export const MB = 2 ** 20;

/** A file system in a mount namespace of its own, which outlives the hubs that `launcher` starts in it. */
export async function smallDisk(megabytes, copyOf = scratchFolder()) {
  const dataDir = scratchFolder();
  const script = `mount -t tmpfs -o size=${megabytes}m tmpfs "$1" && cp -r "$2/." "$1" && echo ready && exec sleep infinity`;
  const holder = start('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, 'sh', dataDir, copyOf]);
  await eventually(
    () => holder.stdout,
    () => holder.stderr,
  );
  const seen = (...path) => join(`/proc/${holder.pid}/root`, dataDir, ...path);
  return {
    dataDir,
    launcher: ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'],
    seen,
    reserve: () => statSync(seen('reserve')).size / MB,
    fill: () => {
      expect(() => writeFileSync(seen('ballast'), Buffer.alloc(megabytes * MB), { flag: 'a' })).to.throw('ENOSPC');
    },
    makeRoom: () => rmSync(seen('ballast')),
    remove: () => holder.stop(),
  };
}

export function segmentsIn(dataDir) {
  return readdirSync(join(dataDir, 'postgres/pg_wal'))
    .filter((name) => name.startsWith('0'))
    .sort();
}
