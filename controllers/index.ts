import type { Logger } from 'pino';
import { sumOf } from '../domain/collections.ts';
import type { ReconcilerId } from '../generated/crds.ts';
import type { ReconcilerFactory, Term } from './contract.ts';
import { reconcileRightsizingPolicy } from './rightsizing/policies.ts';
import { reconcileRightsizingRecommendation } from './rightsizing/workloads.ts';
import { Controller } from './runtime/controller.ts';

/** One for each CRD, by its `operationId` annotation. A missing or a stray one does not compile. */
const reconcilers: Record<ReconcilerId, ReconcilerFactory> = {
  reconcileRightsizingPolicy,
  reconcileRightsizingRecommendation,
};

export interface RunningControllers {
  /** The keys that wait for a pass. */
  depth: () => number;
  ended: Promise<void>;
}

export function runControllers(term: Term, signal: AbortSignal, log: Logger): RunningControllers {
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
  return {
    depth: () => sumOf(running, ({ controller }) => controller.depth),
    ended: Promise.all(running.map(({ ended }) => ended)).then(() => undefined),
  };
}
