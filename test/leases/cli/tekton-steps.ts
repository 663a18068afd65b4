// Plays Tekton's part: fills a step's variables in, and runs its script on this machine.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { scratchFolder } from '../../support/cleanup.ts';
import { ROOT, start } from '../../support/programs.ts';
import { jmpEnvironment } from '../support/jmp.ts';

const load = (name) => parse(readFileSync(join(ROOT, 'deploy/tekton', name), 'utf8'));

export const GET_LEASE = load('jumpstarter-get-lease.yaml');
export const RELEASE_LEASE = load('jumpstarter-release-lease.yaml');
export const PIPELINE = load('example/pipeline.yaml');

/** `workspace` is the folder of the Secret, if one is bound. */
export function startStep({ params: declared, steps: [step] }, given, workspace = '') {
  const folder = scratchFolder();
  const [script, result] = [join(folder, 'script'), join(folder, 'result')];
  expect(declared.map(({ name }) => name)).to.include.members(Object.keys(given));
  const variables = {
    ...Object.fromEntries(
      declared.map((param) => [
        `params.${param.name}${param.type === 'array' ? '[*]' : ''}`,
        given[param.name] ?? param.default,
      ]),
    ),
    'results.jmp-lease-id.path': result,
    'workspaces.jumpstarter-client-secret.path': workspace,
  };
  const fill = (text) => variables[/^\$\((.*)\)$/.exec(text)?.[1]] ?? expect.fail(`${text} has no value`);
  const env = Object.fromEntries(step.env.map(({ name, value }) => [name, fill(value)]));

  writeFileSync(script, step.script);
  const running = start('bash', [script, ...(step.args ?? []).flatMap(fill)], {
    cwd: folder,
    env: jmpEnvironment({ TMPDIR: folder, ...env }),
    detached: true,
  });
  return Object.assign(running, {
    result: () => (existsSync(result) ? readFileSync(result, 'utf8') : undefined),
    /** Tekton passes a signal on to the whole process group. */
    terminate: () => process.kill(-running.pid, 'SIGTERM'),
    async ends(code, message = '') {
      expect(await running.exited, running.stdout + running.stderr).to.equal(code);
      expect(running.stdout + running.stderr).to.include(message);
      return running;
    },
  });
}
