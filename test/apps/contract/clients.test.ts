// The programs in examples/ are those of docs/clients.md.
import { join } from 'node:path';
import { expect } from 'chai';
import { newLab } from '../../leases/support/labs.ts';
import { ADMIN_TOKEN, allPages, ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { ENGINES, useHub } from '../../support/hub.ts';
import { findProgram, mustRun, needs, ROOT } from '../../support/programs.ts';

describe('the generated clients', function () {
  this.timeout(600_000);
  needs('openapi-generator-cli', 'client-python', 'go', 'postgres');
  const hub = useHub(ENGINES.PostgreSQL, { sample: true });
  let lab;

  before(async () => {
    await mustRun('make', ['clients'], { cwd: ROOT });
    lab = newLab(hub, 'lab');
    await lab.addExporter('board');
    await lab.addClient('ci');
  });

  async function expectTour(command, args, { cwd, ...variables }) {
    const env = { ...process.env, ALLOT_URL: hub.url, ALLOT_TOKEN: ADMIN_TOKEN, ...variables };
    const { stdout } = await mustRun(command, args, { cwd, env });
    const rows = await allPages(hub.api.listWorkloads);
    const { recommendation } = await ok(hub.api.getWorkload({ path: { id: rows[0].id } }));
    expect(rows.length, 'more than one page').to.be.above(10);
    expect(stdout.trimEnd().split('\n')).to.deep.equal([
      `${rows.length} workloads`,
      `${rows[0].id} could save $${recommendation.monthlySavingsUSD.total.toFixed(2)} a month`,
      'The policy has priority 200 in version 2',
      'With the old ETag: 412 version_conflict',
      'Holding board',
      'Released',
    ]);
    expect((await lab.exporter('board')).status).to.not.have.property('leaseRef');
  }

  it('build and work in Python', async () => {
    const [python, installed] = [findProgram('client-python'), scratchFolder()];
    const offline = ['--no-index', '--no-deps', '--no-build-isolation', '--no-compile'];
    await mustRun(python, ['-m', 'pip', 'install', ...offline, '--target', installed, join(ROOT, 'clients/python')]);
    await expectTour(python, ['examples/python/tour.py'], { cwd: ROOT, PYTHONPATH: installed });
  });

  it('build and work in Go', async () => {
    // Without optimizing, the client compiles in a fraction of the time.
    const flags = ['-gcflags=allot.example/...=-N -l -dwarf=false'];
    await expectTour('go', ['run', ...flags, '.'], { cwd: join(ROOT, 'examples/go'), GOPROXY: 'off' });
  });
});
