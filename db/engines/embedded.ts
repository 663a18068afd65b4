import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdir, rm, statfs } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import knex, { type Knex } from 'knex';
import ClientPGLite from 'knex-pglite';
import { SetupError } from '../../platform/domain/problem.ts';
import { messageOf } from '../../platform/domain/text.ts';
import { answerBackupRequest } from '../backup/live.ts';
import type { Database } from '../database.ts';
import { makeFolderDurably, renameDurably, syncTree } from '../durable-files.ts';
import { lockDirectory } from './directory-lock.ts';
import { SEGMENT_BYTES } from './embedded-disk.ts';
import { databaseFolder, diskIsFull, hasEmbeddedDatabase } from './embedded-files.ts';
import { EmbeddedPostgres, type Tuning } from './embedded-postgres.ts';
import { isOutOfRoom } from './embedded-reserve.ts';

const DRAFT_PREFIX = 'postgres-draft-';
/** The tests preload a module that sets this. It is no flag or variable, so that no deployment has it by accident. */
const SKIP_SYNC = Symbol.for('allot.tests.skipSync');

/** PostgreSQL inside this process. It has one connection: a query outside an open transaction waits for that to end. */
export async function openEmbedded(
  dataDir: string,
  warn: (message: string) => void,
  { isDurable = !(SKIP_SYNC in globalThis), walSegments = 16 }: Partial<Tuning> = {},
): Promise<Database> {
  let opened: Knex | undefined;
  const unlock = await makeFolderDurably(dataDir, 0o700)
    .then(() =>
      lockDirectory(dataDir, (socket) => {
        answerBackupRequest(socket, opened);
      }),
    )
    .catch((error: unknown) => {
      if (error instanceof SetupError) throw error;
      if (isOutOfRoom(error)) throw new SetupError(diskIsFull(dataDir));
      throw new SetupError(
        `Cannot use ${dataDir}: ${messageOf(error)}. Give --data-dir a folder that you can write to.`,
      );
    });
  try {
    if (!hasEmbeddedDatabase(dataDir)) await create(dataDir, isDurable);
    // PostgreSQL trusts what it finds, but a copy, or a version that never synced, may have left that in the page cache.
    else if (isDurable) await syncTree(databaseFolder(dataDir));
    const postgres = new EmbeddedPostgres(dataDir, { isDurable, walSegments }, warn);
    await postgres.waitReady;
    const db = knex({
      client: ClientPGLite,
      connection: () => ({ pglite: postgres }) as Knex.StaticConnectionConfig,
      compileSqlOnError: false,
    });
    opened = db;
    const close = async (): Promise<void> => {
      opened = undefined;
      await db.destroy();
      await postgres.close();
      await unlock();
    };
    return { db, shared: false, crashed: postgres.crashed, close };
  } catch (error) {
    await unlock();
    if (error instanceof SetupError) throw error;
    if (isOutOfRoom(error)) throw new SetupError(diskIsFull(dataDir));
    throw new SetupError(`Cannot open the database in ${dataDir}: ${messageOf(error)}`, { cause: error });
  }
}

/** Built under another name and then renamed, so that an interrupted first start leaves no half-made database. */
async function create(dataDir: string, isDurable: boolean): Promise<void> {
  for (const name of await readdir(dataDir)) {
    if (name.startsWith(DRAFT_PREFIX)) await rm(join(dataDir, name), { recursive: true, force: true, maxRetries: 3 });
  }
  const draft = resolve(dataDir, DRAFT_PREFIX + randomBytes(4).toString('hex'));
  const script = fileURLToPath(new URL(`create-embedded${extname(import.meta.url)}`, import.meta.url));
  try {
    // The process ends before optimizing its WebAssembly would pay.
    await promisify(execFile)(process.execPath, [...process.execArgv, '--liftoff-only', script, draft]);
  } catch (error) {
    const { bavail, bsize } = await statfs(dataDir);
    await rm(draft, { recursive: true, force: true });
    // A WAL segment that did not fit has been removed again.
    throw bavail * bsize < SEGMENT_BYTES ? new SetupError(diskIsFull(dataDir)) : error;
  }
  if (isDurable) await syncTree(draft);
  await renameDurably(draft, databaseFolder(dataDir));
}
