import type { Logger } from 'pino';
import { claimDueRun, failRun, releaseClaims, renewClaim, type Claim } from '../db/rightsizing/schedule.ts';
import type { Hub } from '../services/hub.ts';
import { runClaim, type RunOutcome } from '../services/rightsizing/run.ts';
import type { Metrics } from './metrics.ts';
import { whileClaimed } from './while-claimed.ts';

/** Seconds. A dead replica's run is taken over after this long. */
const CLAIM_FOR = 60;

export interface JobContext {
  hub: Hub;
  interval: number;
  log: Logger;
  metrics: Metrics;
}

/** Runs the clusters that are due, one after the other, until none is left. */
export async function runDueClusters(context: JobContext, stopping: AbortSignal): Promise<void> {
  const { hub, interval, metrics } = context;
  while (!stopping.aborted) {
    const claim = await claimDueRun(hub.db, { interval, claimFor: CLAIM_FOR });
    if (!claim) return;
    const log = context.log.child({ cluster: claim.cluster, run: claim.id });
    const stopTimer = metrics.runs.startTimer();
    const outcome = await runWhileClaimed(hub, claim, log, stopping);
    const seconds = Number(stopTimer({ result: outcome.result }).toFixed(3));
    if (outcome.result === 'succeeded') metrics.lastSuccess.setToCurrentTime();
    log[outcome.result === 'failed' ? 'error' : 'info']({ ...outcome, seconds }, 'recommender run ended');
  }
}

function runWhileClaimed(hub: Hub, claim: Claim, log: Logger, stopping: AbortSignal): Promise<RunOutcome> {
  const renewal = {
    every: CLAIM_FOR / 6,
    renew: () => renewClaim(hub.db, claim, CLAIM_FOR),
    onError: (err: unknown) => {
      log.warn({ err }, 'could not renew the claim on a run');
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
