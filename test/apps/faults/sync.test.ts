// A power cut cannot be staged, so these tests read the built program's system calls.
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot, serveOn } from '../../support/cli.ts';
import { newDataDir } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';

const WAL = /pg_wal\/[\dA-F]{24}>/;

/** Options for a command that runs under strace, and the calls that it has made, with the path of each descriptor. */
function traced(bytesShown = 64) {
  const file = join(scratchFolder(), 'trace');
  const flags = `--daemonize --follow-forks --seccomp-bpf --decode-fds=path --string-limit=${bytesShown} --output`;
  const launcher = ['strace', ...flags.split(' '), file, '--trace=/^(fsync|fdatasync|rename.*|pwrite64|writev?)$'];
  return { options: { launcher, isDurable: true }, calls: () => readFileSync(file, 'latin1').split('\n') };
}

const syncedBy = (calls) => calls.flatMap((call) => /sync\(\d+<(.*?)>/.exec(call)?.[1] ?? []);

function indexOf(calls, ...texts) {
  const index = calls.findIndex((call) => texts.every((text) => call.includes(text)));
  expect(index, `a call with ${texts.join(' and ')}`).to.be.at.least(0);
  return index;
}

/** The content is synced, then it gets its name, then that is synced, and only then is `announcement` printed. */
function expectPlaced(calls, path, announcement, content = ['']) {
  const renamed = indexOf(calls, 'rename', `"${path}"`);
  const [, draft] = /"(.*?)"/.exec(calls[renamed]);
  expect(syncedBy(calls.slice(0, renamed))).to.include.members(content.map((name) => join(draft, name)));
  expect(syncedBy(calls.slice(renamed, indexOf(calls, announcement)))).to.include(dirname(path));
}

describe('what is on disk before it is acknowledged', () => {
  needs('strace');

  describe('by a hub', () => {
    const markers = Array.from({ length: 20 }, (_, index) => `write-${index}-of-twenty`);
    let dataDir, calls, found;

    before(async () => {
      dataDir = realpathSync(await newDataDir());
      found = readdirSync(join(dataDir, 'postgres/base'), { recursive: true });
      const trace = traced(65536);
      const hub = await serveOn({ dataDir }, [], trace.options);
      const write = (description) => ok(hub.api.createToken({ body: { role: 'ui', description, reason: 'test' } }));
      for (const marker of markers.slice(0, 10)) await write(marker);
      await Promise.all(markers.slice(10).map(write));
      expect(await hub.stop()).to.equal(0);
      calls = trace.calls();
    });

    it('each write, alone or beside others', () => {
      for (const marker of markers) {
        const logged = indexOf(calls, 'pwrite64', '/pg_wal/', marker);
        const answered = indexOf(calls, 'HTTP/1.1 201', marker);
        expect(syncedBy(calls.slice(logged, answered)), marker).to.include(/<(.*?)>/.exec(calls[logged])[1]);
      }
    });

    it('the secrets key that it generates', () => {
      expectPlaced(calls, join(dataDir, 'secrets.key'), 'listening on');
    });

    it('a directory that was never synced', () => {
      const synced = syncedBy(calls.slice(0, indexOf(calls, 'pwrite64', '/postgres/')));
      expect(synced).to.include.members(found.map((name) => join(dataDir, 'postgres/base', name)));
    });
  });

  it('a backup, a new database and a restore', async () => {
    const folder = realpathSync(scratchFolder());
    const [file, dataDir] = [join(folder, 'backup'), join(folder, 'new/hub')];
    const callsOf = async (args) => {
      const trace = traced();
      const { code, stderr } = await allot(args, trace.options);
      expect(code, stderr).to.equal(0);
      return trace.calls();
    };
    const source = await newDataDir();
    expectPlaced(await callsOf(['backup', file, '--data-dir', source]), file, 'Saved');

    const calls = await callsOf(['restore', file, '--data-dir', dataDir]);
    const content = ['', 'PG_VERSION', 'global/pg_control', 'pg_wal', 'base/5', 'base/5/1259'];
    expectPlaced(calls, join(dataDir, 'postgres'), 'Restored', content);
    const before = calls.slice(0, indexOf(calls, 'Restored'));
    expect(syncedBy(before)).to.include.members([folder, dirname(dataDir)]);
    expect(before.findLast((call) => WAL.test(call))).to.include('sync(');
  });
});
