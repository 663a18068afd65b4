import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { PGlite } from '@electric-sql/pglite';
import knex, { type Knex } from 'knex';
import ClientPGLite from 'knex-pglite';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';
import { answerBackupRequest } from '../backup/live.ts';
import type { Database } from '../database.ts';
import { lockDirectory } from './directory-lock.ts';
import { databaseFolder, hasEmbeddedDatabase } from './embedded-files.ts';

const DRAFT_PREFIX = 'postgres-draft-';

/** PostgreSQL inside this process. It has one connection: a query outside an open transaction waits for that to end. */
export async function openEmbedded(dataDir: string): Promise<Database> {
  let opened: Knex | undefined;
  const unlock = await mkdir(dataDir, { recursive: true, mode: 0o700 })
    .then(() =>
      lockDirectory(dataDir, (socket) => {
        answerBackupRequest(socket, opened);
      }),
    )
    .catch((error: unknown) => {
      if (error instanceof SetupError) throw error;
      throw new SetupError(
        `Cannot use ${dataDir}: ${messageOf(error)}. Give --data-dir a folder that you can write to.`,
      );
    });
  try {
    const path = databaseFolder(dataDir);
    if (!hasEmbeddedDatabase(dataDir)) await create(dataDir, path);
    const pglite = await PGlite.create(path);
    const db = knex({
      client: ClientPGLite,
      connection: () => ({ pglite }) as Knex.StaticConnectionConfig,
      compileSqlOnError: false,
    });
    opened = db;
    const close = async (): Promise<void> => {
      opened = undefined;
      await db.destroy();
      if (!pglite.closed) await pglite.close();
      await unlock();
    };
    return { db, shared: false, close };
  } catch (error) {
    await unlock();
    throw new SetupError(`Cannot open the database in ${dataDir}: ${messageOf(error)}`, { cause: error });
  }
}

/** Built under another name and then renamed, so that an interrupted first start leaves no half-made database. */
async function create(dataDir: string, path: string): Promise<void> {
  for (const name of await readdir(dataDir)) {
    if (name.startsWith(DRAFT_PREFIX)) await rm(join(dataDir, name), { recursive: true, force: true, maxRetries: 3 });
  }
  const draft = resolve(dataDir, DRAFT_PREFIX + randomBytes(4).toString('hex'));
  const script = fileURLToPath(new URL(`create-embedded${extname(import.meta.url)}`, import.meta.url));
  // The process ends before optimizing its WebAssembly would pay.
  await promisify(execFile)(process.execPath, [...process.execArgv, '--liftoff-only', script, draft]);
  await rename(draft, path);
}
