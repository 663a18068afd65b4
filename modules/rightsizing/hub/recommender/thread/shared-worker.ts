// One thread for the process. It starts with the first run, and ends a while after the last to give its memory back.
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';

const IDLE_MS = 60_000;

interface Running {
  worker: Worker;
  /** Each is told if the thread dies. */
  users: Set<(error: Error) => void>;
  idle?: NodeJS.Timeout;
}

let running: Running | undefined;

/** Call `release` when the work has ended, however it did. */
export function borrowWorker(onDeath: (error: Error) => void): { worker: Worker; release: () => void } {
  const own = (running ??= start());
  clearTimeout(own.idle);
  own.users.add(onDeath);
  const release = (): void => {
    own.users.delete(onDeath);
    if (own.users.size > 0) return;
    own.idle = setTimeout(() => {
      forget(own);
      void own.worker.terminate();
    }, IDLE_MS).unref();
  };
  return { worker: own.worker, release };
}

function start(): Running {
  const own: Running = { worker: newWorker(), users: new Set() };
  const die = (error: Error): void => {
    forget(own);
    for (const tell of own.users) tell(error);
  };
  own.worker.on('error', die).on('exit', (code) => {
    die(new Error(`The recommender's thread ended with code ${code}.`));
  });
  // While there is work, its port keeps the process alive.
  own.worker.unref();
  return own;
}

function forget(ended: Running): void {
  if (running === ended) running = undefined;
}

function newWorker(): Worker {
  const extension = extname(import.meta.url);
  const entry = new URL(`main${extension}`, import.meta.url);
  if (extension === '.js') return new Worker(entry);
  // From the source tree. On Node 20 a thread does not inherit the loader of TypeScript.
  const execArgv = ['--require', createRequire(import.meta.url).resolve('tsx/cjs')];
  return new Worker(`require(${JSON.stringify(fileURLToPath(entry))})`, { eval: true, execArgv });
}
