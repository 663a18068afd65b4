import type { Logger } from 'pino';
import type { KubeClient } from '../adapters/kubernetes/client.ts';
import { hasStatus } from '../adapters/kubernetes/errors.ts';
import { monotonicNow, onAbort, pause } from '../adapters/waiting.ts';
import { SetupError } from '../domain/problem.ts';
import { messageOf } from '../domain/text.ts';
import { LeaseLock } from './lease-lock.ts';

/** A candidate waits up to this many retry periods longer, so that candidates do not poll in step. */
const JITTER = 1.2;

export interface ElectionOptions {
  client: KubeClient;
  namespace: string;
  name: string;
  /** Unique to the process: two that share one both lead. */
  identity: string;
  /** Seconds without a renewal until another candidate takes over. */
  leaseDuration?: number;
  /** Seconds without a renewal until the leader stops. */
  renewDeadline?: number;
  retryPeriod?: number;
  log: Logger;
  signal: AbortSignal;
}

type Lead = (leading: AbortSignal) => Promise<void>;

/**
 * Runs `lead` whenever this process holds the Lease. `leading` fires when the Lease is lost or `signal` fires, and
 * `lead` must then end; after a loss the campaign starts again. If `lead` ends or fails by itself, so does this.
 */
export async function whileLeading(options: ElectionOptions, lead: Lead): Promise<void> {
  const { leaseDuration = 15, renewDeadline = 10, retryPeriod = 2 } = options;
  if (!(leaseDuration > renewDeadline && renewDeadline > JITTER * retryPeriod && retryPeriod > 0))
    throw new SetupError(`Leader election needs: lease duration > renew deadline > ${JITTER} × retry period > 0.`);
  const log = options.log.child({ lease: `${options.namespace}/${options.name}`, identity: options.identity });
  await new Candidate({ ...options, leaseDuration, renewDeadline, retryPeriod, log }).run(lead);
}

class Candidate {
  readonly #options: Required<ElectionOptions>;
  readonly #lock: LeaseLock;
  /** When the last successful write was begun. No rival can have seen it earlier, so the deadline counts from here. */
  #heldSince = 0;

  constructor(options: Required<ElectionOptions>) {
    const { namespace, name, identity, leaseDuration } = options;
    this.#options = options;
    this.#lock = new LeaseLock({ namespace, name }, identity, leaseDuration);
  }

  async run(lead: Lead): Promise<void> {
    try {
      while (await this.#campaign()) {
        if ((await this.#serveTerm(lead)) === 'ended') return;
      }
    } finally {
      await this.#release();
    }
  }

  /** False when the signal fires first. */
  async #campaign(): Promise<boolean> {
    const { signal, retryPeriod, log } = this.#options;
    const isStopped = (): boolean => signal.aborted;
    let announced: string | undefined;
    while (!isStopped()) {
      const result = await this.#attempt();
      if (result === 'held') return !isStopped();
      if (result === 'taken' && announced !== this.#lock.holder) {
        announced = this.#lock.holder;
        log.info({ leader: announced }, 'standing by');
      }
      await pause(retryPeriod * (1 + JITTER * Math.random()), signal);
    }
    return false;
  }

  async #serveTerm(lead: Lead): Promise<'lost' | 'ended'> {
    const { signal, log } = this.#options;
    const leading = new AbortController();
    const term = new AbortController();
    const stopLeading = (): void => {
      leading.abort();
    };
    const stopListening = onAbort(signal, stopLeading);
    onAbort(term.signal, stopLeading);

    log.info('leading');
    // Renewal goes on after `signal`, so that nobody takes over from a leader that is still winding down.
    const renewing = this.#renewDuring(term);
    try {
      await lead(leading.signal);
      return term.signal.aborted ? 'lost' : 'ended';
    } catch (error) {
      if (!leading.signal.aborted) throw error;
      log.debug({ err: error }, "the leader's work was cut short");
      return 'lost';
    } finally {
      stopListening();
      term.abort();
      await renewing;
    }
  }

  /** Ends the term when the Lease is lost. */
  async #renewDuring(term: AbortController): Promise<void> {
    const { renewDeadline, retryPeriod, log } = this.#options;
    const isOver = (): boolean => term.signal.aborted;
    const lose = (reason: string): void => {
      if (!isOver()) log.warn({ reason }, 'no longer leading');
      term.abort();
    };
    while (!isOver()) {
      const secondsLeft = this.#heldSince + renewDeadline - monotonicNow();
      const deadline = setTimeout(lose, Math.max(secondsLeft, 0) * 1000, 'the Lease could not be renewed in time');
      await pause(retryPeriod, term.signal);
      if (!isOver() && (await this.#attempt()) === 'taken') lose('another candidate holds the Lease');
      clearTimeout(deadline);
    }
  }

  /** Never called off: a write whose outcome is unknown could land after the release. */
  async #attempt(): Promise<'held' | 'taken' | 'failed'> {
    const began = monotonicNow();
    try {
      if (!(await this.#lock.tryToHold(this.#impatientClient()))) return 'taken';
      this.#heldSince = began;
      return 'held';
    } catch (error) {
      this.#options.log[hasStatus(error, 409) ? 'debug' : 'warn']({ error: messageOf(error) }, 'cannot hold the Lease');
      return 'failed';
    }
  }

  async #release(): Promise<void> {
    const { identity, log } = this.#options;
    if (this.#lock.holder !== identity) return;
    await this.#lock.release(this.#impatientClient()).catch((error: unknown) => {
      log.warn({ error: messageOf(error) }, 'cannot release the Lease, so the next leader waits for it to expire');
    });
  }

  /** One request that hangs must leave time for another before the deadline. */
  #impatientClient(): KubeClient {
    const { client, renewDeadline } = this.#options;
    return client.fence(AbortSignal.timeout(Math.ceil((renewDeadline / 2) * 1000)));
  }
}
