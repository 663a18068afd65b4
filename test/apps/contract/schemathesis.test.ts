import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { operations } from '../../../generated/operations.ts';
import { ADMIN_TOKEN, ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { ENGINES, useHub } from '../../support/hub.ts';
import { createObjects } from '../../support/objects.ts';
import { findProgram, needs, ROOT, run, whereIs } from '../../support/programs.ts';

const { SEED = '20261226', RUNS } = process.env;
/** Every boundary value takes many minutes, so only `make fuzz` has the coverage phase. */
const PHASES = RUNS ? 'coverage,fuzzing,stateful' : 'fuzzing,stateful';
const EXAMPLES = { fuzzing: RUNS ?? 3, stateful: 10 * (RUNS ?? 3) };

/** The version that tools/schemathesis.sh installs. */
const IMAGE = 'ghcr.io/schemathesis/schemathesis:4.32.5';

function schemathesis(args, { cwd, env }) {
  if (whereIs('schemathesis') === 'local') return run(findProgram('schemathesis'), args, { cwd, env });
  const flags = ['--rm', '--network=host', `--user=${process.getuid()}`, `--volume=${cwd}:/work`, '--workdir=/work'];
  return run('docker', [
    'run',
    ...flags,
    ...Object.entries(env).map(([name, value]) => `--env=${name}=${value}`),
    IMAGE,
    ...args,
  ]);
}

describe('Schemathesis', function () {
  this.timeout(RUNS ? 0 : 900_000);
  needs('schemathesis', 'postgres');
  const hub = useHub(ENGINES.PostgreSQL, { sample: true });
  let env;

  before(async () => {
    const { createToken } = await createObjects(hub.api);
    env = { ALLOT_TOKEN: ADMIN_TOKEN, SPARE_TOKEN_ID: createToken.token.id, PYTHONHASHSEED: '0' };
  });

  it('finds no server error and no reply outside the contract, in any operation', async () => {
    const cwd = scratchFolder();
    const config = readFileSync(join(ROOT, 'test/apps/contract/schemathesis.toml'), 'utf8');
    const depth = Object.entries(EXAMPLES).map(
      ([phase, count]) => `[phases.${phase}.generation]\nmax-examples = ${count}`,
    );
    writeFileSync(join(cwd, 'schemathesis.toml'), [config, ...depth].join('\n'));
    copyFileSync(join(ROOT, 'generated/openapi.json'), join(cwd, 'openapi.json'));
    const flags = { url: hub.url, mode: 'all', seed: SEED, phases: PHASES, 'report-json-path': 'report.json' };
    const { code, stdout, stderr } = await schemathesis(
      ['run', 'openapi.json', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)],
      { cwd, env },
    );
    expect(code, stdout + stderr).to.equal(0);

    const report = JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8'));
    expect(report.operations).to.include({ tested: Object.keys(operations).length, errored: 0 });
    expect(Number(/API Links: +(\d+) covered/.exec(stdout)[1])).to.be.above(0);
    // With a revoked token, every later reply would have been a 401 that fits the contract.
    await ok(hub.api.getSummary());
  });
});
