import type { Logger } from 'pino';
import { onAbort } from '../adapters/waiting.ts';
import { sumOf } from '../domain/collections.ts';
import type { Reconcilers } from '../../modules/rightsizing/agent/term.ts';
import { Controller } from './controller.ts';

export interface RunningControllers {
  /** The keys that wait for a pass. */
  depth: () => number;
  /** Resolves once the signal has fired and the passes in flight have ended. */
  ended: Promise<void>;
}

/** Runs a controller for each reconciler. `term` is what they share. */
export function runReconcilers<T>(
  reconcilers: Reconcilers<T>,
  term: T,
  signal: AbortSignal,
  log: Logger,
): RunningControllers {
  const running = Object.entries(reconcilers).map(([name, create]) => {
    const reconciler = create(term, (key) => {
      controller.enqueue(key);
    });
    const controller: Controller = new Controller({
      name,
      workers: reconciler.workers,
      reconcile: reconciler.reconcile.bind(reconciler),
      log,
    });
    const subscriptions = reconciler.watch();
    const ended = controller.run(signal).finally(() => {
      for (const stop of subscriptions) stop();
    });
    return { controller, ended };
  });
  const aborted = new Promise<void>((resolve) => onAbort(signal, resolve));
  return {
    depth: () => sumOf(running, ({ controller }) => controller.depth),
    ended: Promise.all([aborted, ...running.map(({ ended }) => ended)]).then(() => undefined),
  };
}
