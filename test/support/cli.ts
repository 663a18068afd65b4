import { join } from 'node:path';
import { scratchFolder } from './cleanup.ts';
import { eventually, ROOT, run, start } from './programs.ts';

/** The built program, which `make test` brings up to date. */
export const BUILT = join(ROOT, 'dist/cli/main.js');

function optionsFor({ env, cwd = scratchFolder() }) {
  return {
    cwd,
    env: { PATH: process.env.PATH, ALLOT_OUTBOUND_ALLOW: '127.0.0.1', ALLOT_LISTEN: '127.0.0.1:0', ...env },
  };
}

export function allot(args, options = {}) {
  return run(process.execPath, [options.program ?? BUILT, ...args], optionsFor(options));
}

/** Starts `allot serve` and waits until it has printed `until`. */
export async function serve(args, options = {}) {
  const { program = BUILT, until = /curl .*\n\n/ } = options;
  const hub = start(process.execPath, [program, 'serve', ...args], optionsFor(options));
  await eventually(
    () => until.test(hub.stdout) || hub.hasExited(),
    () => hub.stdout + hub.stderr,
  );
  if (hub.hasExited()) throw new Error(`allot serve ended: ${hub.stderr}`);
  return Object.assign(hub, {
    url: /listening on (\S+)/.exec(hub.stdout)[1],
    token: /ALLOT_TOKEN=(\S+)/.exec(hub.stdout)?.[1],
  });
}
