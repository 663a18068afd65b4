import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, rmSync, truncateSync } from 'node:fs';
import { expect } from 'chai';
import { openDatabase } from '../../../db/open.ts';
import { leaseOf, leasesIn } from '../../coordination/fixtures.ts';
import { ok } from '../../support/api.ts';
import { once } from '../../support/cleanup.ts';
import { allot, serveOn } from '../../support/cli.ts';
import { newDataDir } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { expectNothingLost, failuresOf, startWriting } from './load.ts';
import { MB, segmentsIn, smallDisk } from './small-disk.ts';

const DISK_MB = 192;
const RESERVE_MB = 80;
const RECOVERY_MB = 32;
const SEGMENT = 16 * MB;
/** A hub's first start logs most of this. */
const LEFT_IN_SEGMENT = 1.25 * MB;
const NAMES_THE_DISK = /The disk that holds \S+ is full\. Enlarge it or free 200 MB/;

/** A data directory whose current WAL segment is nearly full. */
const nearSegmentEdge = once(async () => {
  const dataDir = await newDataDir();
  const { db, close } = await openDatabase({ dataDir }, console.warn);
  await db.raw(`select pg_logical_emit_message(false, '', ''), pg_switch_wal()`);
  await db.raw(`select pg_logical_emit_message(false, '', repeat(' ', ${SEGMENT - LEFT_IN_SEGMENT}))`);
  await close();
  return dataDir;
});

const serveOnDisk = ({ dataDir, launcher }) => serveOn({ dataDir }, [], { launcher, isDurable: true });

/** Renews a Lease, which fills the WAL and no table, until the segment has 64 kB left. `renew` goes on from there. */
async function hubAtSegmentEdge() {
  const disk = await smallDisk(DISK_MB, await nearSegmentEdge());
  const hub = await serveOnDisk(disk);
  const load = startWriting(() => hub.api);
  await load.untilAcknowledged(10);
  await load.stop();
  const lock = { lease: await ok(leasesIn(hub.api, 'locks').create(leaseOf('lock', { leaseTransitions: 0 }))) };
  const renew = async (filler = '') => {
    const spec = { leaseTransitions: lock.lease.spec.leaseTransitions + 1 };
    const metadata = { ...lock.lease.metadata, annotations: { filler } };
    lock.lease = await ok(leasesIn(hub.api, 'locks').replace({ ...lock.lease, metadata, spec }));
  };
  const [segment, ...spares] = segmentsIn(disk.seen()).map((name) => disk.seen('postgres/pg_wal', name));
  // A start so near the edge prepares the next segment, where a hub that has run for a while would have none.
  for (const spare of spares) rmSync(spare);
  while (readFileSync(segment).readInt16LE(SEGMENT - 64 * 1024) === 0) {
    for (let count = 0; count < 20; count++) await renew(randomBytes(600).toString('hex'));
  }
  expect(segmentsIn(disk.seen())).to.have.length(1);

  const expectAllKept = async ({ api }) => {
    await expectNothingLost(api, load);
    const { spec } = await ok(leasesIn(api, 'locks').get('lock'));
    expect(spec.leaseTransitions).to.be.at.least(lock.lease.spec.leaseTransitions);
  };
  return { disk, hub, renew, expectAllKept };
}

describe('a full disk under the embedded database', () => {
  needs('unshare', 'nsenter');

  it('is named in refusals, also as a new WAL segment is needed, and the hub goes on once there is room', async () => {
    const { disk, hub, renew, expectAllKept } = await hubAtSegmentEdge();
    expect(disk.reserve()).to.equal(RESERVE_MB);
    disk.fill();
    while (disk.reserve() > RESERVE_MB - SEGMENT / MB) await renew();
    expect(segmentsIn(disk.seen())).to.have.length(2);

    const load = startWriting(() => hub.api);
    await load.untilRefused();
    disk.makeRoom();
    await load.untilAcknowledged();
    await load.stop();
    expect([...new Set(load.refusals)], failuresOf(hub)).to.deep.equal(['storage_full']);
    expect(disk.reserve()).to.equal(RESERVE_MB);
    await expectNothingLost(hub.api, load);
    await expectAllKept(hub);
    expect(await hub.stop()).to.equal(0);
    await disk.remove();
  });

  it('ends the hub once the reserve is used up. The next start says what to do, or works on what was kept', async () => {
    const { disk, hub, renew, expectAllKept } = await hubAtSegmentEdge();
    truncateSync(disk.seen('reserve'), RECOVERY_MB * MB);
    disk.fill();
    const renewUntilRefused = async () => {
      for (;;) await renew();
    };
    expect(await renewUntilRefused().catch(String)).to.include('fetch failed');
    await eventually(hub.hasExited, () => hub.stderr);
    expect(await hub.exited).to.equal(1);
    const { level, msg } = JSON.parse(hub.stderr.trim().split('\n').at(-1));
    expect(level).to.equal('fatal');
    expect(msg).to.include('pg_wal').and.match(NAMES_THE_DISK);

    renameSync(disk.seen('reserve'), disk.seen('hidden'));
    disk.fill();
    const refused = await allot(['serve', '--data-dir', disk.dataDir], { launcher: disk.launcher, isDurable: true });
    expect(refused.code).to.equal(1);
    expect(refused.stderr)
      .to.match(/^error: .*\n$/)
      .and.match(NAMES_THE_DISK);

    renameSync(disk.seen('hidden'), disk.seen('reserve'));
    disk.fill();
    const restarted = await serveOnDisk(disk);
    await expectAllKept(restarted);
    expect(await restarted.stop()).to.equal(0);
    await disk.remove();
  });

  it('is named by a first start, which leaves nothing behind', async () => {
    const disk = await smallDisk(20);
    const { code, stderr } = await allot(['serve', '--data-dir', disk.dataDir], { launcher: disk.launcher });
    expect(code).to.equal(1);
    expect(stderr).to.match(NAMES_THE_DISK);
    expect(readdirSync(disk.seen())).to.deep.equal(['locks']);
    await disk.remove();
  });
});
