import knex from 'knex';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';
import type { Database } from '../database.ts';
import { NotifyRelay } from './hint-relay.ts';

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
  try {
    await db.raw('select 1');
  } catch (error) {
    await db.destroy();
    const where = `${url.protocol}//${url.host}${url.pathname}`;
    throw new SetupError(
      `Cannot connect to ${where}: ${messageOf(error)}. Check --database-url and that the server is up.`,
    );
  }
  const relay = new NotifyRelay(connection);
  await relay.connect();
  const close = async (): Promise<void> => {
    await Promise.all([relay.close(), db.destroy()]);
  };
  return { db, shared: true, relay, close };
}
