import { totalmem } from 'node:os';
import type { Logger } from 'pino';
import { Gauge, Histogram } from 'prom-client';
import { isLockTimeout } from '../../../../db/bounds.ts';
import { claimDueRun, failRun, releaseClaims, renewClaim, type Claim } from '../../../../db/rightsizing/schedule.ts';
import { monotonicNow } from '../../../../platform/adapters/waiting.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { whileClaimed, type Job } from '../../../../platform/hub/jobs.ts';
import { DEFAULT_RULES } from '../../domain/settings.ts';
import type { RightsizingHub } from '../context.ts';
import { runClaim, type RunOutcome } from './run.ts';

/** Seconds. A dead replica's run is taken over after this long. */
const CLAIM_FOR = 60;
const SLOW_AFTER = 5;
/** More would only share the store's limit on queries. */
const RUNS_PER_DATASOURCE = 2;

/** Work that this replica queues starts at once. Polling finds what falls due, or comes from other replicas. */
const POLL_EVERY = 2;

export function recommenderJob(hub: RightsizingHub): Job {
  const runs = new Runs(hub);
  return {
    name: 'recommender',
    every: POLL_EVERY,
    onEveryReplica: { isWoken: true },
    run: (stopping) => runs.startDue(stopping),
    settled: () => runs.settled(),
  };
}

/**
 * A run holds its cluster in memory, and computes on the one thread. So runs follow each other, and the next starts
 * beside those under way only when they are slow.
 */
class Runs {
  readonly #hub: RightsizingHub;
  readonly #durations: Histogram<'result'>;
  readonly #lastSuccess: Gauge;
  readonly #underWay = new Map<string, { datasource: string; began: number; ended: Promise<void> }>();

  constructor(hub: RightsizingHub) {
    const registers = [hub.metrics.registry];
    this.#hub = hub;
    this.#durations = new Histogram({
      name: 'allot_recommender_run_duration_seconds',
      help: 'Time that the recommender took for one cluster.',
      labelNames: ['result'],
      buckets: [1, 5, 30, 120, 600, 3600],
      registers,
    });
    this.#lastSuccess = new Gauge({
      name: 'allot_recommender_last_success_timestamp_seconds',
      help: 'When this replica last stored recommendations for any cluster.',
      registers,
    });
  }

  /** Starts the cluster that has waited longest, if there is room for it. */
  async startDue(stopping: AbortSignal): Promise<void> {
    const hub = this.#hub;
    const { interval = DEFAULT_RULES.interval } = hub.options;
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
      hub.wakeJobs();
    });
    this.#underWay.set(claim.id, { datasource: claim.datasource, began: monotonicNow(), ended });
  }

  async settled(): Promise<void> {
    await Promise.all([...this.#underWay.values()].map(({ ended }) => ended));
  }

  async #run(claim: Claim, stopping: AbortSignal): Promise<void> {
    const hub = this.#hub;
    const log = hub.log.child({ cluster: claim.cluster, run: claim.id });
    const stopTimer = this.#durations.startTimer();
    try {
      const outcome = await runWhileClaimed(hub, claim, log, stopping);
      const seconds = Number(stopTimer({ result: outcome.result }).toFixed(3));
      if (outcome.result === 'succeeded') this.#lastSuccess.setToCurrentTime();
      log[outcome.result === 'failed' ? 'error' : 'info']({ ...outcome, seconds }, 'recommender run ended');
    } catch (err) {
      if (!stopping.aborted) log.error({ err }, 'could not record the end of a run, which will be tried again');
    }
  }
}

function isShortOfMemory(): boolean {
  return process.memoryUsage.rss() > Math.min(process.constrainedMemory() || Infinity, totalmem()) / 2;
}

function runWhileClaimed(hub: RightsizingHub, claim: Claim, log: Logger, stopping: AbortSignal): Promise<RunOutcome> {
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
