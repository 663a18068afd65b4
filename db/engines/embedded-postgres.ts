// PGlite is PostgreSQL's backend alone. This does what it leaves out: it syncs, checkpoints, vacuums, and stops after a crash.
import { readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PGlite, type Results } from '@electric-sql/pglite';
import { SetupError } from '../../platform/domain/problem.ts';
import { messageOf } from '../../platform/domain/text.ts';
import { haltOnCrash } from './embedded-crash.ts';
import { Disk, RESERVE_BYTES, SEGMENT_BYTES, SEGMENT_NAME } from './embedded-disk.ts';
import { databaseFolder, diskIsFull } from './embedded-files.ts';
import { Reserve } from './embedded-reserve.ts';

export interface Tuning {
  /** Without it there is neither a sync nor a reserve. */
  isDurable: boolean;
  /** The bound on the WAL, in segments. */
  walSegments: number;
}

/** Of the bound. The rest is for the statement that passes this mark, as none can be interrupted for a checkpoint. */
const CHECKPOINT_AT = 3 / 4;

function startParams({ isDurable, walSegments }: Tuning): string[] {
  const settings = {
    fsync: isDurable ? 'on' : 'off',
    // Emscripten's fdatasync does nothing.
    wal_sync_method: 'fsync',
    // Its fallocate leaves a hole, so a full disk would show only in a checkpoint.
    file_extend_method: 'write_zeros',
    max_wal_size: `${(walSegments * SEGMENT_BYTES) / 1024}kB`,
    min_wal_size: `${(2 * SEGMENT_BYTES) / 1024}kB`,
    // What a restore or a migration creates or rewrites then bypasses the WAL, and is synced at the commit.
    wal_level: 'minimal',
    max_wal_senders: '0',
    // Its timer would go on after a recovery that failed, and keep the process alive.
    log_startup_progress_interval: '0',
  };
  return [
    ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
    ...Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
  ];
}

/** Stands in for PGlite as knex's one connection. */
export class EmbeddedPostgres {
  readonly waitReady: Promise<void>;
  /** Resolves if PostgreSQL crashes. Only a new process can open the database again. */
  readonly crashed: Promise<SetupError>;
  readonly #dataDir: string;
  readonly #walFolder: string;
  readonly #walSegments: number;
  readonly #warn: (message: string) => void;
  readonly #reserve: Reserve;
  readonly #disk: Disk;
  readonly #pglite: PGlite;
  #lastWords: string | undefined;
  #hasCrashed = false;
  #isVacuumDue = false;

  constructor(dataDir: string, tuning: Tuning, warn: (message: string) => void) {
    this.#dataDir = dataDir;
    this.#walFolder = join(databaseFolder(dataDir), 'pg_wal');
    this.#walSegments = tuning.walSegments;
    this.#warn = warn;
    this.#reserve = new Reserve(resolve(dataDir, 'reserve'), tuning.isDurable ? RESERVE_BYTES : 0);
    this.#disk = new Disk(databaseFolder(dataDir), this.#reserve);
    let announce: (error: SetupError) => void;
    this.crashed = new Promise((resolve) => (announce = resolve));
    const halt = haltOnCrash((cause) => {
      this.#hasCrashed = true;
      const error = this.#explain(`The database in ${dataDir} has stopped`, cause);
      announce(error);
      return error;
    });
    this.#pglite = new PGlite({
      extensions: { halt },
      fs: this.#disk,
      startParams: startParams(tuning),
      onStderr: (line) => {
        this.#lastWords ??= /^[\d :.-]+\w+ \[\d+\] (?:PANIC|FATAL): +(.*)/.exec(line)?.[1];
        return false;
      },
    });
    this.waitReady = this.#start();
  }

  async query(sql: string, bindings?: unknown[]): Promise<Results<unknown>> {
    this.#reserve.refill();
    const results = await this.#pglite.query(sql, bindings);
    // On a full disk each segment is recycled as soon as it is done with, so that no new one is needed.
    const dueAt = this.#reserve.isShort ? 2 : this.#walSegments * CHECKPOINT_AT;
    if (this.#disk.writtenSegments.size >= dueAt) {
      await this.#checkpoint();
      this.#isVacuumDue = !this.#reserve.isShort;
    }
    if (this.#isVacuumDue && !this.#pglite.isInTransaction()) await this.#vacuum();
    return results;
  }

  async close(): Promise<void> {
    if (!this.#hasCrashed && !this.#pglite.closed) await this.#pglite.close();
  }

  async #start(): Promise<void> {
    await this.#pglite.waitReady.catch((cause: unknown) => {
      throw cause instanceof SetupError ? cause : this.#explain(`Cannot open the database in ${this.#dataDir}`, cause);
    });
    if (this.#segments().length > this.#walSegments) await this.#checkpoint();
    this.#disk.isStarting = false;
  }

  /** It may come in the middle of a transaction, whose WAL is recycled like any other. */
  async #checkpoint(): Promise<void> {
    const isInTransaction = this.#pglite.isInTransaction();
    try {
      await this.#pglite.query('checkpoint');
      await this.#removeSpareSegments();
    } catch (error) {
      // The failure has aborted an open transaction. Without one, the statement before it is committed, and stands.
      if (isInTransaction) throw error;
      this.#warn(`A checkpoint failed, and will be tried again: ${messageOf(error)}`);
    } finally {
      this.#disk.writtenSegments.clear();
    }
  }

  /** Dead rows grow with what is written, so under a flood of writes the hub's hourly vacuum would come too late. */
  async #vacuum(): Promise<void> {
    this.#isVacuumDue = false;
    // It is one statement, which may log as much again as was written since the last one.
    if (this.#disk.writtenSegments.size > 1) await this.#checkpoint();
    await this.#pglite.query('vacuum').catch((error: unknown) => {
      this.#warn(`A vacuum failed, and will be tried again: ${messageOf(error)}`);
    });
  }

  /** PostgreSQL never removes a segment that it has recycled for later, however many a larger bound has left. */
  async #removeSpareSegments(): Promise<void> {
    const surplus = this.#segments().slice(this.#walSegments);
    if (surplus.length === 0) return;
    const { rows } = await this.#pglite.query<{ current: string }>(
      'select pg_walfile_name(pg_current_wal_insert_lsn()) as current',
    );
    for (const name of surplus.filter((name) => rows.some(({ current }) => name > current))) {
      rmSync(join(this.#walFolder, name));
    }
  }

  #segments(): string[] {
    const names = readdirSync(this.#walFolder);
    return names.filter((name) => SEGMENT_NAME.test(name)).sort();
  }

  #explain(what: string, cause: unknown): SetupError {
    const why = this.#lastWords ?? messageOf(cause);
    const remedy = why.includes('No space left') ? ` ${diskIsFull(this.#dataDir)}` : '';
    return new SetupError(`${what}: ${why}.${remedy}`, { cause });
  }
}
