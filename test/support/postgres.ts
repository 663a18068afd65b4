import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { atTheEnd, once, scratchFolder } from './cleanup.ts';
import { eventually, findProgram, freePort, mustRun, start } from './programs.ts';

export async function startPostgres() {
  const folder = scratchFolder();
  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);

  const initdb = findProgram('initdb');
  const options = { ...user, cwd: folder, killSignal: 'SIGINT' };
  await mustRun(
    initdb,
    ['-D', 'data', '-U', 'allot', '--auth=trust', '--no-sync', '-E', 'UTF8', '--locale=C'],
    options,
  );
  const port = await freePort();
  const urlOf = (database) => `postgres://allot@127.0.0.1:${port}/${database}`;
  const execute = async (sql) => {
    const client = new pg.Client(urlOf('postgres'));
    await client.connect();
    return client.query(sql).finally(() => client.end());
  };

  let server;
  const postgres = {
    async start() {
      server = start(
        join(dirname(initdb), 'postgres'),
        ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-F'],
        options,
      );
      await eventually(
        () => execute('select 1'),
        () => server.stderr,
      );
    },
    /** SIGQUIT is a crash, which the next start recovers from. */
    stop: (signal = 'SIGINT') => server.stop(signal),
    /** Every process of this server. Returns the way to thaw it. */
    async freeze() {
      const { rows } = await execute('select pid from pg_stat_activity where pid <> pg_backend_pid()');
      const pids = [server.pid, ...rows.map(({ pid }) => pid)];
      const send = (signal) => {
        for (const pid of pids) {
          try {
            process.kill(pid, signal);
          } catch (error) {
            if (error.code !== 'ESRCH') throw error;
          }
        }
      };
      const thaw = once(() => send('SIGCONT'));
      atTheEnd(thaw);
      send('SIGSTOP');
      return thaw;
    },
    async createDatabase() {
      const name = `test_${randomBytes(6).toString('hex')}`;
      await execute(`create database ${name}`);
      return urlOf(name);
    },
  };
  await postgres.start();
  return postgres;
}

export const sharedPostgres = once(startPostgres);
