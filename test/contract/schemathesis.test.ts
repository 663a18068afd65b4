import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { operations } from '../../generated/operations.ts';
import { ADMIN_TOKEN, ok } from '../support/api.ts';
import { scratchFolder } from '../support/cleanup.ts';
import { ENGINES, useHub } from '../support/hub.ts';
import { createObjects } from '../support/objects.ts';
import { findProgram, needs, ROOT, run } from '../support/programs.ts';

const { SEED = '20261226', RUNS } = process.env;
/** Boundary values take many minutes, so only `make fuzz` tries them all. */
const DEPTH = RUNS
  ? ['--phases=examples,coverage,fuzzing,stateful', `--max-examples=${RUNS}`]
  : ['--phases=fuzzing,stateful', '--max-examples=4'];

describe('Schemathesis', function () {
  this.timeout(RUNS ? 0 : 900_000);
  needs('schemathesis', 'initdb');
  const hub = useHub(ENGINES.PostgreSQL, { sample: true });

  it('finds no server error and no reply outside the contract, in any operation', async () => {
    await createObjects(hub.api);
    const cwd = scratchFolder();
    const { code, stdout, stderr } = await run(
      findProgram('schemathesis'),
      [
        ...['--no-color', '--config-file', join(ROOT, 'test/contract/schemathesis.toml')],
        ...['run', join(ROOT, 'generated/openapi.json'), `--url=${hub.url}`, '--mode=all', `--seed=${SEED}`],
        ...[...DEPTH, '--report-json-path=report.json'],
      ],
      { cwd, env: { ALLOT_TOKEN: ADMIN_TOKEN, PYTHONHASHSEED: '0' } },
    );
    console.log(stdout, readFileSync(join(cwd, 'report.json'), 'utf8').slice(0, 3000), Object.keys(operations).length);
    expect(code, stdout + stderr).to.equal(0);
    // With a revoked token, every later reply would have been a 401 that fits the contract.
    await ok(hub.api.getSummary());
  });
});
