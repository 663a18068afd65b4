import { once } from 'node:events';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import https from 'node:https';
import { join } from 'node:path';
import { expect } from 'chai';
import { lockDirectory } from '../../../db/engines/directory-lock.ts';
import { apiAt, ok, signIn } from '../../support/api.ts';
import { makeCertificate } from '../../support/certificates.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot, serve } from '../../support/cli.ts';
import { ENGINES, keyFile, newDataDir } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';

const cluster = { name: 'east', environment: 'prod', reason: 'test' };

async function expectRefusal(flags, code, message, options) {
  const result = await allot(['serve', ...flags], options);
  expect([result.code, result.stdout]).to.deep.equal([code, '']);
  expect(result.stderr)
    .to.include(message)
    .and.not.match(/hunter2|\n +at /);
}

describe('allot serve', () => {
  it('prints its address, a token and the top savings of the sample, which stays out of the way', async () => {
    const cwd = scratchFolder();
    const hub = await serve(['--sample'], { cwd, until: /could save/ });
    const [top] = (await ok(apiAt(hub.url, hub.token).listWorkloads())).items;
    expect(hub.stdout)
      .to.include('sample fleet (generated data)')
      .and.match(new RegExp(`RISKS\\n${top.id} +\\$`));
    const [, password] = /The user admin has this password.*\n +(\S{20})\n/.exec(hub.stdout);
    expect((await signIn(hub.url, 'admin', password)).me.user.mustChangePassword).to.equal(true);
    expect(await hub.stop('SIGINT')).to.equal(0);

    expect(
      hub.stderr
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).msg),
    ).to.include.members(['listening', 'request', 'stopped']);
    expect(hub.stderr).to.not.include(hub.token).and.not.include(password);
    expect(statSync(join(cwd, '.allot/sample/secrets.key')).mode & 0o777).to.equal(0o600);
    expect(existsSync(join(cwd, '.allot/hub'))).to.equal(false);
  });

  it("logs a library's warning as one more JSON line", async () => {
    const library = join(scratchFolder(), 'library.cjs');
    writeFileSync(library, String.raw`process.on('SIGTERM', () => process.emitWarning('Too old.\nUpgrade.'));`);
    const env = { NODE_OPTIONS: `--require ${library}` };
    const hub = await serve(['--data-dir', await newDataDir()], { env });
    await hub.stop();
    const entries = hub.stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(entries.find(({ msg }) => msg === 'Too old.\nUpgrade.')).to.include({ level: 'warn', warning: 'Warning' });
  });

  it('refuses a second process on its directory or its port, and loses nothing when killed', async () => {
    const dataDir = await newDataDir();
    const first = await serve(['--data-dir', dataDir]);
    await expectRefusal(['--data-dir', dataDir], 1, `Another Allot is using ${dataDir}`);
    await expectRefusal(
      ['--data-dir', await newDataDir(), '--listen', new URL(first.url).host],
      1,
      'Choose another address with --listen',
    );
    await ok(apiAt(first.url, first.token).createCluster({ body: cluster }));
    await first.stop('SIGKILL');

    const second = await serve([], {
      env: { ALLOT_DATA_DIR: dataDir, ALLOT_SAMPLE: 'false', ALLOT_PROMETHEUS_URL: '' },
    });
    expect(second.token).to.equal(undefined);
    expect(second.stdout).to.not.include('password');
    expect((await ok(apiAt(second.url, first.token).listClusters())).items.map(({ name }) => name)).to.deep.equal([
      'east',
    ]);
    await second.stop();
    await expectRefusal(['--data-dir', dataDir, '--sample'], 1, 'holds real clusters (east)');
  });

  it('gives a directory to at most one of many, however long its path', async () => {
    const directory = join(scratchFolder(), 'long-'.repeat(30));
    const attempts = await Promise.allSettled([1, 2, 3, 4, 5].map(() => lockDirectory(directory)));
    const unlocks = attempts.flatMap(({ value }) => value ?? []);
    expect(unlocks.length).to.be.at.most(1);
    await unlocks[0]?.();

    const unlock = await lockDirectory(directory);
    expect(await lockDirectory(directory).catch(({ message }) => message)).to.include('Another Allot');
    await unlock();
  });

  for (const [flags, message] of [
    [['--listen', '0.0.0.0:8080'], '--allow-plain-http'],
    [['--listen', '8080'], 'Give a host and a port'],
    [['--tls-cert', 'a.crt'], '--tls-cert and --tls-key go together'],
    [['--sample', '--prometheus-url', 'http://127.0.0.1:1'], 'cannot be used with'],
    [['--data-dir', 'a', '--database-url', 'postgres://me:hunter2@127.0.0.1/a'], 'cannot be used with'],
    [['--database-url', 'mysql://me:hunter2@127.0.0.1/a'], 'must be a URL such as postgres://'],
    [['--database-url', 'postgres://me:hunter2@127.0.0.1/a'], 'needs --secrets-key-file'],
    [['--interval', '10s'], 'from 1m0s to 168h0m0s'],
    [['--outbound-allow', 'http://store:9090'], 'without scheme or port'],
  ]) {
    it(`refuses ${flags.join(' ')}`, () => expectRefusal(flags, 2, message));
  }

  it('says what is wrong with a directory or a key', async () => {
    const file = join(scratchFolder(), 'short');
    writeFileSync(file, 'hunter2');
    await expectRefusal(['--data-dir', join(file, 'below')], 1, 'a folder that you can write to');
    await expectRefusal(['--data-dir', await newDataDir(), '--secrets-key-file', file], 1, 'shorter than 32 bytes');
  });

  describe('with TLS and PostgreSQL', () => {
    needs('openssl', 'postgres');
    it('serves', async () => {
      const { certFile, keyFile: tlsKey, cert } = await makeCertificate('hub');
      const env = {
        ALLOT_DATABASE_URL: (await ENGINES.PostgreSQL()).url.href,
        ALLOT_SECRETS_KEY_FILE: keyFile(),
        ALLOT_ADMIN_PASSWORD: 'hunter2hunter2',
      };
      const hub = await serve(['--tls-cert', certFile, '--tls-key', tlsKey], { env });
      const [response] = await once(
        https.get(`${hub.url}/v1/me`, { ca: cert, headers: { authorization: `Bearer ${hub.token}` } }),
        'response',
      );
      expect(response.resume().statusCode).to.equal(200);
      expect(await hub.stop()).to.equal(0);
      expect(hub.stdout + hub.stderr)
        .to.include('the password in ALLOT_ADMIN_PASSWORD')
        .and.not.include('hunter2');
    });
  });
});
