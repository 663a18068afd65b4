import { claimJob, endJobClaim, listDueJobs, registerJobs, renewJobClaim } from '../../db/jobs.ts';
import { Loop } from '../adapters/loop.ts';
import { onAbort } from '../adapters/waiting.ts';
import { MINUTE } from '../domain/time.ts';
import { Lanes } from './lanes.ts';
import type { Platform } from './platform.ts';

const POLL_EVERY = 1;
/** Seconds. A dead replica's job is taken over after this long. */
export const CLAIM_FOR = 15;
const AFTER_FAILURE = MINUTE;

/** Work on a schedule, by default on one replica at a time. It may be cut short and done again, so it must bear that. */
export interface Job {
  name: string;
  /** Seconds from one start to the next. A run that throws is tried again within a minute. */
  every: number;
  /** For work about the replica itself, or that claims its own rows. */
  onEveryReplica?: boolean | { firstAfter?: number; isWoken?: boolean };
  /** It may ask to be run again sooner than `every`. */
  run(stopping: AbortSignal): Promise<{ dueIn?: number }> | Promise<void>;
  /** At shutdown, waits for what its runs have started and left under way. */
  settled?(): Promise<void>;
}

type JobContext = Pick<Platform, 'db' | 'log'>;

/** Starts each due job that this replica can claim. They run side by side, so a slow one delays no other. */
export class JobRunner {
  readonly #poll = new Loop();
  readonly #loops: Loop[] = [this.#poll];
  readonly #woken: Loop[] = [this.#poll];
  #jobs: readonly Job[] = [];
  #running: Lanes | undefined;

  start(hub: JobContext, jobs: readonly Job[]): void {
    this.#jobs = jobs;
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
      const { firstAfter, isWoken } = typeof job.onEveryReplica === 'object' ? job.onEveryReplica : {};
      const loop = new Loop();
      loop.start({
        every: job.every,
        after: firstAfter,
        pass: async (stopping) => {
          await job.run(stopping);
        },
        onError: complain(job.name),
      });
      this.#loops.push(loop);
      if (isWoken) this.#woken.push(loop);
    }
  }

  wake(): void {
    for (const loop of this.#woken) loop.wake();
  }

  async stop(): Promise<void> {
    await Promise.all(this.#loops.map((loop) => loop.stop()));
    await Promise.all([this.#running?.settled(), ...this.#jobs.map(async (job) => job.settled?.())]);
  }
}

async function runIfClaimed(hub: JobContext, job: Job, stopping: AbortSignal): Promise<void> {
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

export interface Renewal {
  /** Seconds. */
  every: number;
  /** Resolves to false once the claim has passed to another replica. */
  renew: () => Promise<boolean>;
  onError: (error: unknown) => void;
}

/** Keeps a claim in the database alive during the work, whose signal fires when the claim is lost or the hub stops. */
export async function whileClaimed<T>(
  { every, renew, onError }: Renewal,
  stopping: AbortSignal,
  work: (cancelled: AbortSignal) => Promise<T>,
): Promise<T> {
  const cancel = new AbortController();
  const renewOrCancel = async (): Promise<void> => {
    if (!(await renew())) cancel.abort();
  };
  const renewal = setInterval(() => void renewOrCancel().catch(onError), every * 1000);
  const stopListening = onAbort(stopping, () => {
    cancel.abort();
  });
  try {
    return await work(cancel.signal);
  } finally {
    clearInterval(renewal);
    stopListening();
  }
}
