// `make compat BASE=<commit>`: whether what worked with that commit works with the working tree.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { ADMIN_TOKEN, apiAt, ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot, serveOn, storageFlags } from '../../support/cli.ts';
import { EMPTY, keyFile } from '../../support/hub.ts';
import { createObjects, WORKLOAD } from '../../support/objects.ts';
import { eventually, findProgram, mustRun, ROOT, run } from '../../support/programs.ts';
import { asApi, crdBreaks } from './crd-breaks.ts';
import { DELIBERATE_BREAKS } from './deliberate-breaks.ts';

const base = scratchFolder();
const inLab = { path: { namespace: 'lab' } };
/** What is read before and after, where the older hub offers it. */
const READS = {
  listClusters: {},
  listTokens: {},
  listPolicies: {},
  listTeams: {},
  listUsers: {},
  listDatasources: {},
  listNotificationChannels: {},
  listNotificationRules: {},
  listAllTenants: {},
  listExporters: inLab,
  listClients: inLab,
  listAccessPolicies: inLab,
  listLeases: inLab,
  listCoordinationLeases: inLab,
  queryConfigAudit: { query: { limit: 500 } },
  getWorkloadHistory: { path: { id: WORKLOAD } },
};
/** A running hub changes these by itself, and each takes a free port for its endpoint. */
const PASSING = ['lastUsedAt', 'lastRun', 'lastRecommenderRunAt', 'readiness', 'reportedAt', 'endpoint'];

const lasting = (reply, passing = PASSING) =>
  JSON.parse(JSON.stringify(reply, (key, value) => (passing.includes(key) ? undefined : value)));

async function mustRunAllot(args, options) {
  const { code, stderr } = await allot(args, options);
  expect(code, stderr).to.equal(0);
  return stderr;
}

function crdsIn(checkout) {
  const folder = join(checkout, 'crds');
  return existsSync(folder) ? readdirSync(folder).map((name) => parse(readFileSync(join(folder, name), 'utf8'))) : [];
}

/** oasdiff's highest level. */
const ERROR = 3;

async function expectNoBreak(...documents) {
  const flags = [
    '--flatten-allof',
    '--format=json',
    `--severity-levels=${join(ROOT, 'test/apps/compat/severities.txt')}`,
  ];
  const { code, stdout, stderr } = await run(findProgram('oasdiff'), ['breaking', ...documents, ...flags]);
  expect(code, stdout + stderr).to.equal(0);
  const isDeliberate = (finding) => DELIBERATE_BREAKS.some(({ covers }) => covers?.(finding));
  const breaks = (JSON.parse(stdout) ?? []).filter((finding) => finding.level === ERROR && !isDeliberate(finding));
  expect(breaks.map(({ operation, path, text }) => `${operation} ${path}: ${text}`)).to.deep.equal([]);
}

describe(`since ${process.env.BASE}`, function () {
  this.timeout(900_000);

  before(async () => {
    const archive = join(scratchFolder(), 'base.tar');
    await mustRun('git', ['archive', '--output', archive, '--end-of-options', process.env.BASE], { cwd: ROOT });
    await mustRun('tar', ['-xf', archive, '-C', base]);
  });

  it('the API has no breaking change', () =>
    expectNoBreak(...[base, ROOT].map((checkout) => join(checkout, 'generated/openapi.json'))));

  it('no CRD has a breaking change', async () => {
    const [before, after] = [base, ROOT].map(crdsIn);
    expect(crdBreaks(before, after)).to.deep.equal([]);
    const documents = [before, after].map((crds) => {
      const file = join(scratchFolder(), 'crds.json');
      writeFileSync(file, JSON.stringify(asApi(crds)));
      return file;
    });
    await expectNoBreak(...documents);
  });

  describe('broken on purpose, with a step in the changelog', () => {
    let today;
    before(async () => {
      today = await serveOn({ dataDir: scratchFolder() }, ['--sample']);
      await eventually(() => today.stdout.includes('could save'));
    });
    after(() => today.stop());

    for (const { name, step, holds } of DELIBERATE_BREAKS) {
      it(name, async () => {
        expect(await holds(today)).to.equal(false);
        expect(readFileSync(join(ROOT, 'CHANGELOG.md'), 'utf8').replaceAll(/\s+/g, ' ')).to.include(step);
      });
    }
  });

  describe('a database', () => {
    before(() => mustRun('make', ['build'], { cwd: base }));

    for (const [engine, newStorage] of Object.entries(EMPTY)) {
      it(`opens with all that it held, and so does its backup under a rotated key (${engine})`, async () => {
        const contract = readFileSync(join(base, 'generated/openapi.json'), 'utf8');
        const offers = (operationId) => contract.includes(`"${operationId}"`);
        const storage = await newStorage();
        const program = join(base, JSON.parse(readFileSync(join(base, 'package.json'), 'utf8')).bin.allot);
        const older = await serveOn(storage, ['--sample'], { program });
        // Its replies follow its own contract, and not today's.
        const api = apiAt(older.url, ADMIN_TOKEN, {}, () => undefined);
        await eventually(() => older.stdout.includes('could save'));
        await createObjects(api, offers);
        const held = {};
        for (const id of Object.keys(READS).filter(offers)) held[id] = lasting(await ok(api[id](READS[id])));
        expect(await older.stop()).to.equal(0);
        const backup = join(scratchFolder(), 'older.backup');
        await mustRunAllot(['backup', backup, ...storageFlags(storage)], { program });

        const today = await serveOn(storage, ['--sample']);
        for (const [id, reply] of Object.entries(held))
          expect(await ok(today.api[id](READS[id])), id).to.containSubset(reply);
        expect(await today.stop()).to.equal(0);

        // Broken on purpose: without this flag, a restore suspends every credential.
        const target = await newStorage();
        await mustRunAllot(['restore', backup, '--planned-move', ...storageFlags(target)]);
        const [oldKey, newKey] = [storage.url ? keyFile() : join(storage.dataDir, 'secrets.key'), `${backup}.key`];
        writeFileSync(newKey, 'another key for tests, of thirty-two bytes or more');
        const keys = ['--secrets-key-file', oldKey, '--new-secrets-key-file', newKey];
        expect(await mustRunAllot(['rotate-key', ...storageFlags(target), ...keys])).to.not.include('Left alone');
        const restored = await serveOn(target, ['--sample', '--secrets-key-file', newKey]);
        // A restore renews the epoch, which is in an agent's configuration, and the revision in a list's own metadata.
        for (const [id, reply] of Object.entries(held))
          expect(await ok(restored.api[id](READS[id])), id).to.containSubset(
            lasting({ ...reply, metadata: undefined }, ['configVersion']),
          );
        expect(await restored.stop()).to.equal(0);
      });
    }
  });
});
