import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { RateLimited } from '../../../platform/domain/problem.ts';
import { isAcceptablePassword } from '../domain/users.ts';
import type { IdentityHub } from './context.ts';

const DEFAULT_COST = 12;
const MAX_WAITING = 50;
const threads = pLimit(2);
const idle: Worker[] = [];

// Text and not a file, so that it runs the same from the source tree and from `dist`.
const WORKER = `
  const { parentPort, workerData } = require('node:worker_threads');
  const bcrypt = require(workerData);
  parentPort.on('message', ({ method, args }) => parentPort.postMessage(bcrypt[method](...args)));`;

/** Twenty characters. */
export function generatePassword(): string {
  return randomBytes(15).toString('base64url');
}

export function hashPassword(hub: IdentityHub, password: string): Promise<string> {
  return bcrypt('hashSync', [password, hub.options.passwordCost ?? DEFAULT_COST]);
}

/** Without a hash it does the same work, so that the time taken does not tell whether a user exists. */
export async function verifyPassword(hub: IdentityHub, password: string, hash: string | undefined): Promise<boolean> {
  if (hash !== undefined && isAcceptablePassword(password)) return bcrypt('compareSync', [password, hash]);
  await hashPassword(hub, password);
  return false;
}

/** On a thread of its own: a hash keeps a core busy for some tenths of a second. */
async function bcrypt<Result>(method: 'hashSync' | 'compareSync', args: unknown[]): Promise<Result> {
  if (threads.pendingCount >= MAX_WAITING) throw new RateLimited('Too many people are signing in at once.', 10);
  return threads(async () => {
    const worker = idle.pop() ?? startWorker();
    worker.ref();
    worker.postMessage({ method, args });
    // A worker that throws has ended, so it is not put back.
    const [result] = (await once(worker, 'message')) as [Result];
    worker.unref();
    idle.push(worker);
    return result;
  });
}

function startWorker(): Worker {
  const workerData = createRequire(import.meta.url).resolve('bcryptjs');
  return new Worker(WORKER, { eval: true, execArgv: [], workerData });
}
