import { claimJob, endJobClaim, listDueJobs, registerJobs, renewJobClaim } from '../../../db/jobs.ts';
import { MINUTE } from '../../domain/time.ts';
import type { Hub } from '../hub.ts';
import { Lanes } from '../lanes.ts';
import { Loop } from '../../adapters/loop.ts';
import { whileClaimed } from '../while-claimed.ts';
import type { Job } from './job.ts';

const POLL_EVERY = 1;
/** Seconds. A dead replica's job is taken over after this long. */
export const CLAIM_FOR = 15;
const AFTER_FAILURE = MINUTE;

/** Starts each due job that this replica can claim. They run side by side, so a slow one delays no other. */
export class JobRunner {
  readonly #poll = new Loop();
  readonly #loops: Loop[] = [];
  #running: Lanes | undefined;

  start(hub: Hub, jobs: readonly Job[]): void {
    const shared = new Map(jobs.filter((job) => !job.onEveryReplica).map((job) => [job.name, job]));
    const complain = (job: string) => (err: unknown) => {
      hub.log.error({ err, job }, 'background work failed and will be tried again');
    };
    const running = (this.#running = new Lanes({
      onError: (error, name) => {
        complain(name)(error);
      },
    }));
    let isRegistered = false;
    const pass = async (stopping: AbortSignal): Promise<void> => {
      if (!isRegistered) await registerJobs(hub.db, [...shared.keys()]);
      isRegistered = true;
      for (const name of await listDueJobs(hub.db)) {
        const job = shared.get(name);
        if (job) running.start(name, () => runIfClaimed(hub, job, stopping));
      }
    };
    this.#poll.start({ every: POLL_EVERY, pass, onError: complain('schedule') });

    for (const job of jobs.filter(({ onEveryReplica }) => onEveryReplica)) {
      const loop = new Loop();
      loop.start({
        every: job.every,
        pass: async (stopping) => {
          await job.run(stopping);
        },
        onError: complain(job.name),
      });
      this.#loops.push(loop);
    }
  }

  wake(): void {
    this.#poll.wake();
  }

  async stop(): Promise<void> {
    await Promise.all([this.#poll, ...this.#loops].map((loop) => loop.stop()));
    await this.#running?.settled();
  }
}

async function runIfClaimed(hub: Hub, job: Job, stopping: AbortSignal): Promise<void> {
  const claim = await claimJob(hub.db, job.name, { every: job.every, claimFor: CLAIM_FOR });
  if (!claim) return;
  const renewal = {
    every: CLAIM_FOR / 5,
    renew: () => renewJobClaim(hub.db, claim, CLAIM_FOR),
    onError: (err: unknown) => {
      hub.log.warn({ err, job: job.name }, 'could not renew the claim on a job');
    },
  };
  let dueIn: number | undefined = AFTER_FAILURE;
  try {
    const outcome = await whileClaimed(renewal, stopping, async (signal) => job.run(signal));
    dueIn = outcome ? outcome.dueIn : undefined;
  } catch (error) {
    if (!stopping.aborted) throw error;
  } finally {
    // What a stopping replica leaves unfinished, the next one takes up at once.
    await endJobClaim(hub.db, claim, stopping.aborted ? 0 : dueIn);
  }
}
