import pLimit, { type LimitFunction } from 'p-limit';
import { getOrCreate } from '../platform/domain/collections.ts';
import { ORDINARY, retryWhileLocked, setBounds } from './bounds.ts';
import { isUnavailable, type Db, type Transaction } from './database.ts';

/** Seconds for which one attempt waits for a lock with a connection in hand. */
const LOCK_ATTEMPT = 0.2;

interface Line {
  limit: LimitFunction;
  length: number;
  /** The last time that the database failed somebody in this line. */
  outage?: { error: unknown };
}

/** Transactions among many that want the same lock wait in this process, so those behind a stuck one do not use up the pool. */
export class Turns {
  readonly #db: Db;
  readonly #lines = new Map<string, Line>();

  constructor(db: Db) {
    this.#db = db;
  }

  /** `key` names the lock. `work` is rolled back and run again while a lock is taken. */
  async take<T>(key: string, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const line = getOrCreate(this.#lines, key, (): Line => ({ limit: pLimit(1), length: 0 }));
    const { outage: earlier } = line;
    const attempt = (): Promise<T> =>
      this.#db.transaction(async (tx) => {
        await setBounds(tx, { lock: LOCK_ATTEMPT });
        return work(tx);
      });

    line.length++;
    try {
      return await line.limit(async () => {
        // The whole line gives up with its head. Otherwise the last one would wait for the sum of all timeouts.
        if (line.outage && line.outage !== earlier) throw line.outage.error;
        return retryWhileLocked(ORDINARY.lock, attempt).catch((error: unknown) => {
          if (isUnavailable(error)) line.outage = { error };
          throw error;
        });
      });
    } finally {
      if (--line.length === 0) this.#lines.delete(key);
    }
  }
}
