import type { Logger } from 'pino';
import type { ReconcilerId } from '../../generated/crds.ts';
import { onAbort } from '../adapters/waiting.ts';
import { sumOf } from '../domain/collections.ts';
import { Controller, type Outcome } from './controller.ts';

export interface Reconciler {
  workers: number;
  /** Enqueues every key now, and later those that a change concerns. Returns the ways to stop listening. */
  watch(): (() => void)[];
  reconcile(key: string, log: Logger): Promise<Outcome>;
}

export type ReconcilerFactory<T> = (term: T, enqueue: (key: string) => void) => Reconciler;

/** Those of one part of the agent. With `satisfies`, one that no CRD names does not compile. */
export type Reconcilers<T> = Partial<Record<ReconcilerId, ReconcilerFactory<T>>>;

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
