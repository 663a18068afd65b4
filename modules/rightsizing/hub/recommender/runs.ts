import { totalmem } from 'node:os';
import type { Logger } from 'pino';
import { monotonicNow } from '../../../../platform/adapters/waiting.ts';
import { isLockTimeout } from '../../../../db/bounds.ts';
import { claimDueRun, failRun, releaseClaims, renewClaim, type Claim } from '../../../../db/rightsizing/schedule.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';
import { runClaim, type RunOutcome } from './run.ts';
import type { Metrics } from '../../../../platform/hub/metrics/process.ts';
import { whileClaimed } from '../../../../platform/hub/while-claimed.ts';

/** Seconds. A dead replica's run is taken over after this long. */
const CLAIM_FOR = 60;
const SLOW_AFTER = 5;
/** More would only share the store's limit on queries. */
const RUNS_PER_DATASOURCE = 2;

export interface JobContext {
  hub: Hub;
  interval: number;
  log: Logger;
  metrics: Metrics;
}

/**
 * A run holds its cluster in memory, and computes on the one thread. So runs follow each other, and the next starts
 * beside those under way only when they are slow.
 */
export class Runs {
  readonly #context: JobContext;
  readonly #onEnd: () => void;
  readonly #underWay = new Map<string, { datasource: string; began: number; ended: Promise<void> }>();

  constructor(context: JobContext, onEnd: () => void) {
    this.#context = context;
    this.#onEnd = onEnd;
  }

  /** Starts the cluster that has waited longest, if there is room for it. */
  async startDue(stopping: AbortSignal): Promise<void> {
    const { hub, interval } = this.#context;
    const others = [...this.#underWay.values()];
    if (others.some(({ began }) => monotonicNow() - began < SLOW_AFTER)) return;
    if (others.length > 0 && isShortOfMemory()) return;
    const exceptDatasources = [...groupBy(others, ({ datasource }) => datasource)]
      .filter(([, runs]) => runs.length >= RUNS_PER_DATASOURCE)
      .map(([datasource]) => datasource);
    const claim = await claimDueRun(hub.db, { interval, claimFor: CLAIM_FOR, exceptDatasources });
    if (!claim) return;
    const ended = this.#run(claim, stopping).finally(() => {
      this.#underWay.delete(claim.id);
      this.#onEnd();
    });
    this.#underWay.set(claim.id, { datasource: claim.datasource, began: monotonicNow(), ended });
  }

  async settled(): Promise<void> {
    await Promise.all([...this.#underWay.values()].map(({ ended }) => ended));
  }

  async #run(claim: Claim, stopping: AbortSignal): Promise<void> {
    const { hub, metrics } = this.#context;
    const log = this.#context.log.child({ cluster: claim.cluster, run: claim.id });
    const stopTimer = metrics.runs.startTimer();
    try {
      const outcome = await runWhileClaimed(hub, claim, log, stopping);
      const seconds = Number(stopTimer({ result: outcome.result }).toFixed(3));
      if (outcome.result === 'succeeded') metrics.lastSuccess.setToCurrentTime();
      log[outcome.result === 'failed' ? 'error' : 'info']({ ...outcome, seconds }, 'recommender run ended');
    } catch (err) {
      if (!stopping.aborted) log.error({ err }, 'could not record the end of a run, which will be tried again');
    }
  }
}

function isShortOfMemory(): boolean {
  return process.memoryUsage.rss() > Math.min(process.constrainedMemory() || Infinity, totalmem()) / 2;
}

function runWhileClaimed(hub: Hub, claim: Claim, log: Logger, stopping: AbortSignal): Promise<RunOutcome> {
  const renewal = {
    every: CLAIM_FOR / 6,
    renew: () => renewClaim(hub.db, claim, CLAIM_FOR),
    onError: (err: unknown) => {
      // While the run stores its results, its own lock keeps the claim.
      if (!isLockTimeout(err)) log.warn({ err }, 'could not renew the claim on a run');
    },
  };
  return whileClaimed(renewal, stopping, async (cancelled) => {
    try {
      cancelled.throwIfAborted();
      return await runClaim(hub, claim, cancelled);
    } catch (err) {
      if (cancelled.aborted) {
        await releaseClaims(hub.db, claim);
        return { result: 'superseded' };
      }
      log.error({ err }, 'recommender run broke off');
      const error = `The run broke off. The hub's log has the cause, under run ${claim.id}.`;
      await failRun(hub.db, claim, error);
      return { result: 'failed', error };
    }
  });
}
