import { setTimeout as sleep } from 'node:timers/promises';
import type { Knex } from 'knex';
import { toSeconds } from '../platform/domain/time.ts';
import type { HintRelay } from './hints.ts';

/** The pool or a transaction. Inside a transaction use only that: the embedded engine has no second connection. */
export type Db = Knex;
export type Transaction = Knex.Transaction;

export interface Database {
  db: Db;
  /** Other replicas may be using it too. */
  shared: boolean;
  relay?: HintRelay;
  /** Resolves if the embedded engine crashes. Every query then fails, and only a new process can recover. */
  crashed?: Promise<Error>;
  close(): Promise<void>;
}

/** For several reads that must agree with each other, such as a page and its total. */
export function inSnapshot<T>(db: Db, read: (snapshot: Db) => Promise<T>): Promise<T> {
  return db.transaction(read, { isolationLevel: 'repeatable read', readOnly: true });
}

/** The embedded engine has no autovacuum. Without this, old row versions pile up and the planner has no statistics. */
export async function vacuum(db: Db): Promise<void> {
  await db.raw('vacuum (analyze)');
}

/** The database's clock, which all replicas share. */
export async function databaseTime(db: Db): Promise<number> {
  const { now } = await db.first<{ now: Date }>(db.raw('clock_timestamp() as now'));
  return toSeconds(now);
}

/** Answers within a few seconds even when the server accepts connections and then says nothing. */
export function isReachable(db: Db): Promise<boolean> {
  const answered = db.raw('select 1').then(
    () => true,
    () => false,
  );
  return Promise.race([answered, sleep(3000, false, { ref: false })]);
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Error && (error as NodeJS.ErrnoException).code === '23505';
}

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && (error as NodeJS.ErrnoException).code === '53100';
}

const CONNECTION_FAILURES = /^(?:08...|57P0[123]|53300|E(?:CONN\w+|\w+UNREACH|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN))$/;
/** Of a lock, a statement and an idle transaction. */
const TIMEOUTS = ['55P03', '57014', '25P03'];

/** Whether an error means that the database cannot be reached or is stuck right now, as opposed to a fault in a query. */
export function isUnavailable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '' } = error as NodeJS.ErrnoException;
  return (
    CONNECTION_FAILURES.test(code) ||
    TIMEOUTS.includes(code) ||
    error.name === 'KnexTimeoutError' ||
    /Connection terminated|is not queryable|timeout expired/.test(error.message)
  );
}
