import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratchFolder } from '../support/cleanup.ts';
import { serveOn } from '../support/cli.ts';
import { newDataDir } from '../support/hub.ts';
import { needs } from '../support/programs.ts';
import { expectNothingLost, failuresOf, startWriting } from './load.ts';

const DISK_MB = 128;

describe('a full disk under the embedded database', () => {
  needs('unshare');

  it('is named in refusals, and the hub goes on once there is room', async () => {
    const dataDir = scratchFolder();
    // A small file system that only this process sees.
    const mount = `mount -t tmpfs -o size=${DISK_MB}m tmpfs "$1" && cp -r "$2/." "$1" && shift 2 && exec "$@"`;
    const launcher = ['unshare', '--map-root-user', '--mount', 'sh', '-c', mount, 'sh', dataDir, await newDataDir()];
    const hub = await serveOn({ dataDir }, [], { launcher });
    const load = startWriting(() => hub.api);
    await load.untilAcknowledged();

    const ballast = join(`/proc/${hub.pid}/root`, dataDir, 'ballast');
    expect(() => writeFileSync(ballast, Buffer.alloc(DISK_MB * 2 ** 20))).to.throw('ENOSPC');
    await load.untilRefused();
    rmSync(ballast);
    await load.untilAcknowledged();
    await load.stop();
    expect([...new Set(load.refusals)], failuresOf(hub)).to.deep.equal(['storage_full']);
    await expectNothingLost(hub.api, load);
    expect(await hub.stop()).to.equal(0);
  });
});
