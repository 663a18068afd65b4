import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'chai';
import { ADMIN_TOKEN } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { BUILT } from '../../support/cli.ts';
import { eventually, run } from '../../support/programs.ts';

/** `allot` for one person, with a configuration folder of their own. A command is split at its spaces. */
export function person(variables = {}) {
  const folder = scratchFolder();
  const env = { PATH: process.env.PATH, XDG_CONFIG_HOME: folder, ...variables };
  const call = (command, options = {}) =>
    run(process.execPath, [BUILT, ...command.split(' ')], { cwd: folder, ...options, env: { ...env, ...options.env } });

  const expectExit = async (status, command, options) => {
    const result = await call(command, options);
    expect(result.code, `allot ${command}\n${result.stdout}${result.stderr}`).to.equal(status);
    return result;
  };
  return {
    folder,
    ok: (command, options) => expectExit(0, command, options),
    json: async (command, options) => JSON.parse((await expectExit(0, `${command} -o json`, options)).stdout),
    exits: expectExit,
    refused: async (status, command, message, options) => {
      expect((await expectExit(status, command, options)).stderr).to.include(message);
    },

    /** Runs on a real pseudo-terminal, and types each answer once its question shows. */
    async onTerminal(command, dialogue) {
      const line = `"${process.execPath}" "${BUILT}" ${command}`;
      const child = spawn('script', ['-qec', line, '/dev/null'], { env, timeout: 60_000 });
      const closed = once(child, 'close');
      let screen = '';
      child.stdout.on('data', (text) => (screen += text));
      let seen = 0;
      for (const [question, answer] of dialogue) {
        await eventually(
          () => screen.includes(question, seen),
          () => screen,
        );
        seen = screen.length;
        child.stdin.write(`${answer}\r`);
      }
      return { code: (await closed)[0], screen };
    },
  };
}

export const adminOf = (hub) => person({ ALLOT_URL: hub.url, ALLOT_TOKEN: ADMIN_TOKEN });
