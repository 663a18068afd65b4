// One request for a device, from asking to the grant. Unless it succeeds, nothing of it stays behind.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Lease, LeaseSpec } from '../../../generated/models.ts';
import { bodyOf, HubError } from '../../../platform/adapters/hub/client.ts';
import { remark } from '../../../platform/cli/output.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { formatDuration } from '../../../platform/domain/time.ts';
import { releaseLease } from './changes.ts';
import type { Lab } from './connection.ts';
import { isReservation, newsOf } from './describe.ts';
import { readLease } from './reads.ts';

/** Seconds. A grant is heard of at once, and a new place in the queue after this long. */
const POLL = 5;
const PAUSE_MS = 500;
/** Less than the 30 seconds that Kubernetes leaves between SIGTERM and SIGKILL. */
const WITHDRAWAL_MS = 20_000;

interface Wish {
  /** Chosen here, so that a request whose answer was lost can be found again. */
  name: string;
  spec: LeaseSpec;
  timeout: number;
  signal: AbortSignal;
}

export class LeaseRequest {
  readonly #lab: Lab;
  readonly #wish: Wish;
  readonly #deadline: number;
  #lease: Lease | undefined;
  #said = '';

  constructor(lab: Lab, wish: Wish) {
    this.#lab = lab;
    this.#wish = wish;
    this.#deadline = performance.now() + wish.timeout * 1000;
  }

  /** Undefined after the signal. A reservation for later is not waited for. */
  async run({ wait }: { wait: boolean }): Promise<Lease | undefined> {
    const { signal, timeout } = this.#wish;
    for (let isFirst = true; isFirst || this.#secondsLeft() > 0; isFirst = false) {
      const askedAt = performance.now();
      const lease = await this.#refresh();
      // Also when the grant has just come: whoever sent the signal will not use it.
      if (signal.aborted) break;
      if (lease?.status.ended) throw new SetupError(`No lease: ${newsOf(lease)}`);
      if (lease && (lease.status.exporterRef || isReservation(lease) || !wait)) return lease;
      if (lease) this.#say(newsOf(lease));
      // A hub that is down or stopping answers at once, and is not to be flooded.
      if (!isFirst) await sleep(Math.max(0, askedAt + PAUSE_MS - performance.now()));
    }
    await this.#withdraw();
    if (!signal.aborted) {
      throw new SetupError(
        `No lease: no exporter came free within ${formatDuration(timeout)}. The request is withdrawn.`,
      );
    }
    remark('The request is withdrawn.');
    return undefined;
  }

  /** Undefined while the hub is away. */
  async #refresh(): Promise<Lease | undefined> {
    const { name, signal } = this.#wish;
    try {
      const wait = Math.max(0, Math.min(POLL, Math.ceil(this.#secondsLeft())));
      return (this.#lease = await (this.#lease ? readLease(this.#lab, name, { wait, signal }) : this.#create()));
    } catch (error) {
      if (signal.aborted) return undefined;
      if (isOutage(error)) {
        this.#say(`${error.message} Still trying.`);
        return undefined;
      }
      throw this.#lease ? new SetupError(`Lost track of the request ${name}. ${messageOf(error)}`) : error;
    }
  }

  /** The signal does not abort this call, or the withdrawal could overtake it. */
  async #create(): Promise<Lease> {
    const { hub, namespace } = this.#lab;
    const { name, spec } = this.#wish;
    const body = { metadata: { name }, spec };
    const outcome = await hub.POST('/v1/namespaces/{namespace}/leases', { params: { path: { namespace } }, body });
    return outcome.error?.code === 'already_exists' ? readLease(this.#lab, name) : bodyOf(outcome);
  }

  async #withdraw(): Promise<void> {
    const { name } = this.#wish;
    const signal = AbortSignal.timeout(WITHDRAWAL_MS);
    for (;;) {
      try {
        await releaseLease(this.#lab, name, signal);
        return;
      } catch (error) {
        if (error instanceof HubError && error.code === 'not_found') return;
        if (signal.aborted || !isOutage(error)) {
          const cause = signal.aborted ? 'The hub does not answer.' : messageOf(error);
          throw new SetupError(`Could not withdraw the request. ${cause} Run "allot lease release ${name}".`);
        }
      }
      await sleep(PAUSE_MS);
    }
  }

  #secondsLeft(): number {
    return (this.#deadline - performance.now()) / 1000;
  }

  #say(news: string): void {
    if (news !== this.#said) remark((this.#said = news));
  }
}

/** A proxy that has lost the hub may answer with any status. */
function isOutage(error: unknown): error is HubError {
  return error instanceof HubError && (error.code === undefined || error.status >= 500);
}
