import { setTimeout as sleep } from 'node:timers/promises';
import knex from 'knex';
import pg from 'pg';
import { SetupError } from '../../platform/domain/problem.ts';
import { messageOf } from '../../platform/domain/text.ts';
import type { Database } from '../database.ts';
import { NotifyRelay } from './hint-relay.ts';
import { Watchdog } from './watchdog.ts';

/** How long connections may take to end in good order. */
const FAREWELL_MS = 2000;

export async function openServer(url: URL, warn: (message: string) => void): Promise<Database> {
  const report = (message: unknown): void => {
    warn(messageOf(message));
  };
  const connection = {
    connectionString: url.href,
    application_name: 'allot',
    connectionTimeoutMillis: 5000,
    keepAlive: true,
  };
  const db = knex({
    client: 'pg',
    connection,
    pool: { min: 0, max: 10 },
    acquireConnectionTimeout: 10_000,
    // Otherwise the values of a failed query would be written into its error, and from there into the log.
    compileSqlOnError: false,
    log: { warn: report, error: report, deprecate: report },
  });
  const watchdog = new Watchdog(connection);
  Object.assign(db.client, { driver: { ...pg, Client: watchdog.Connection } });
  const disconnect = async (...others: Promise<void>[]): Promise<void> => {
    await Promise.race([Promise.all([db.destroy(), ...others]), sleep(FAREWELL_MS, undefined, { ref: false })]);
    watchdog.close();
  };
  try {
    await db.raw('select 1');
  } catch (error) {
    await disconnect();
    const where = `${url.protocol}//${url.host}${url.pathname}`;
    throw new SetupError(
      `Cannot connect to ${where}: ${messageOf(error)}. Check --database-url and that the server is up.`,
    );
  }
  const relay = new NotifyRelay(() => new watchdog.Connection(connection));
  await relay.listen();
  return { db, shared: true, relay, close: () => disconnect(relay.close()) };
}
