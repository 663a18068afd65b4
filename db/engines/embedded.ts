import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { PGlite } from '@electric-sql/pglite';
import knex, { type Knex } from 'knex';
import ClientPGLite from 'knex-pglite';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';
import type { Database } from '../database.ts';
import { lockDirectory } from './directory-lock.ts';

const DRAFT_PREFIX = 'postgres-draft-';

/** PostgreSQL inside this process. It has one connection: a query outside an open transaction waits for that to end. */
export async function openEmbedded(dataDir: string): Promise<Database> {
  const unlock = await mkdir(dataDir, { recursive: true, mode: 0o700 })
    .then(() => lockDirectory(dataDir))
    .catch((error: unknown) => {
      if (error instanceof SetupError) throw error;
      throw new SetupError(
        `Cannot use ${dataDir}: ${messageOf(error)}. Give --data-dir a folder that you can write to.`,
      );
    });
  try {
    const path = resolve(dataDir, 'postgres');
    if (!existsSync(path)) await create(dataDir, path);
    const pglite = await PGlite.create(path);
    const db = knex({
      client: ClientPGLite,
      connection: () => ({ pglite }) as Knex.StaticConnectionConfig,
      compileSqlOnError: false,
    });
    const close = async (): Promise<void> => {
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
  await promisify(execFile)(process.execPath, [...process.execArgv, script, draft]);
  await rename(draft, path);
}
