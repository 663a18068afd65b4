import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { openDatabase } from '../../db/open.ts';
import { atTheEnd, once, scratchFolder } from './cleanup.ts';
import { eventually, findProgram, freePort, mustRun, start, whereIs } from './programs.ts';

/** One server holds the databases of several processes, and none of them has to outlast the machine. */
const FLAGS = ['-F', '--full_page_writes=off', '--max_connections=500', '--wal_level=minimal', '--max_wal_senders=0'];

const SERVERS = {
  environment: () => process.env.TEST_DATABASE_URL,
  docker: async () => (await import('./containers/postgres.ts')).startPostgresContainer(FLAGS),
  local: async () => (await startPostgres()).url,
};

/** The connection string of the server that tests share. `make test` passes it on to its processes. */
export const sharedPostgres = once(async () => SERVERS[whereIs('postgres')]());

/** The name of a database with every migration, which is quicker to copy than to make. */
export const migratedTemplate = once(async () => {
  if (process.env.TEST_DATABASE_TEMPLATE) return process.env.TEST_DATABASE_TEMPLATE;
  const url = await newDatabase();
  await (await openDatabase({ url }, console.warn)).close();
  return url.pathname.slice(1);
});

/** On the shared server. Without a template it is empty. */
export async function newDatabase(template = 'template0') {
  const server = await sharedPostgres();
  const name = `allot_test_${randomBytes(6).toString('hex')}`;
  await execute(server, `create database ${name} template ${template}`);
  atTheEnd(() => execute(server, `drop database ${name} with (force)`));
  return Object.assign(new URL(server), { pathname: name });
}

async function execute(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** From the local programs, for a test that stops or freezes it. Such a test needs `initdb`. */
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
  const url = `postgres://allot@127.0.0.1:${port}/postgres`;

  let server;
  const postgres = {
    url,
    async start() {
      server = start(
        join(dirname(initdb), 'postgres'),
        ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', '', ...FLAGS],
        options,
      );
      await eventually(
        () => execute(url, 'select 1'),
        () => server.stderr,
      );
    },
    /** SIGQUIT is a crash, which the next start recovers from. */
    stop: (signal = 'SIGINT') => server.stop(signal),
    /** Every process of this server. Returns the way to thaw it. */
    async freeze() {
      const { rows } = await execute(url, 'select pid from pg_stat_activity where pid <> pg_backend_pid()');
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
  };
  await postgres.start();
  return postgres;
}
