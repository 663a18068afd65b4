// How long anything may wait on PostgreSQL. The embedded engine has no second client and no network to wait for.
import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR, MINUTE } from '../platform/domain/time.ts';
import type { Transaction } from './database.ts';

/** In seconds. */
export interface Bounds {
  lock: number;
  statement: number;
  /** Between two statements of a transaction. A replica that freezes keeps its locks for this long. */
  idle: number;
}

/** `lock` is below `idle`, so that a frozen replica's waiting transactions end before they can inherit a lock. */
export const ORDINARY: Bounds = { lock: 5, statement: MINUTE, idle: 10 };
/** For work that grows with the fleet, also between its statements. */
export const BULK = { statement: HOUR, idle: MINUTE } satisfies Partial<Bounds>;
export const UNBOUNDED: Bounds = { lock: Infinity, statement: Infinity, idle: Infinity };

const SETTINGS = {
  lock: ['lock_timeout'],
  statement: ['statement_timeout'],
  // The second is for a server that cannot get rid of a reply, which it does not count as being idle.
  idle: ['idle_in_transaction_session_timeout', 'tcp_user_timeout'],
};

export interface BoundedConnection {
  setBounds(bounds: Partial<Bounds>): Promise<void>;
}

/** They hold until the transaction ends. */
export async function setBounds(tx: Transaction, bounds: Partial<Bounds>): Promise<void> {
  const client = tx.client as { acquireConnection(): Promise<Partial<BoundedConnection>> };
  await (await client.acquireConnection()).setBounds?.(bounds);
}

export function statementsFor(bounds: Partial<Bounds>, scope: 'local' | 'session'): string {
  return (Object.entries(bounds) as [keyof Bounds, number][])
    .flatMap(([bound, seconds]) =>
      SETTINGS[bound].map((name) => `set ${scope} ${name} = ${seconds === Infinity ? 0 : seconds * 1000};`),
    )
    .join('');
}

export function isLockTimeout(error: unknown): boolean {
  return error instanceof Error && (error as NodeJS.ErrnoException).code === '55P03';
}

/** Repeats an attempt that has given up on a lock, for some seconds. In between it holds no connection. */
export async function retryWhileLocked<T>(seconds: number, attempt: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + seconds * 1000;
  for (let pauseMs = 50; ; pauseMs = Math.min(2 * pauseMs, 800)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isLockTimeout(error) || performance.now() >= deadline) throw error;
    }
    // The jitter keeps those that failed together from filling the pool together.
    await sleep(pauseMs * (0.5 + Math.random() / 2));
  }
}
