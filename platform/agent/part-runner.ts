// The life of one part: wait for what it needs, fill its caches, then lead whenever it is elected.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { onAbort, pause } from '../adapters/waiting.ts';
import { SetupError } from '../domain/problem.ts';
import { messageOf } from '../domain/text.ts';
import { whileLeading } from './election.ts';
import { NeedsCheck, rule } from './needs.ts';
import type { Part, PartHealth, Runtime } from './part.ts';

/** Seconds between looks for what is missing. */
const LOOK_EVERY = 10;

export interface PartStatus extends PartHealth {
  name: string;
  /** `waiting` is for CRDs or permissions. */
  state: 'starting' | 'waiting' | 'running';
}

export class PartRunner {
  readonly #name: string;
  readonly #part: Part;
  readonly #runtime: Runtime;
  #state: PartStatus['state'] = 'starting';

  constructor(name: string, part: Part, runtime: Runtime) {
    this.#name = name;
    this.#part = part;
    this.#runtime = runtime;
  }

  get status(): PartStatus {
    const health = this.#state === 'running' ? this.#part.health() : { following: false };
    return { name: this.#name, state: this.#state, ...health };
  }

  /** Ends when the signal fires. Rejects if the part fails, or was asked for by name and cannot run. */
  async run(signal: AbortSignal): Promise<void> {
    const { config, client, namespace, log } = this.#runtime;
    if (!(await this.#start(signal))) return;
    this.#state = 'running';
    const { leaseDuration } = config;
    const timing = { leaseDuration, renewDeadline: (leaseDuration * 2) / 3, retryPeriod: (leaseDuration * 2) / 15 };
    const identity = `${hostname()}_${randomUUID()}`;
    await whileLeading({ client, namespace, name: this.#part.lease, identity, ...timing, log, signal }, (leading) =>
      this.#part.lead(leading),
    );
  }

  /** False if the signal comes first. */
  async #start(signal: AbortSignal): Promise<boolean> {
    const starting = new AbortController();
    const stopListening = onAbort(signal, () => {
      starting.abort();
    });
    const meanwhile = this.#part.whileStarting?.(starting.signal);
    try {
      await this.#awaitNeeds(signal);
      this.#state = 'starting';
      await this.#part.follow?.(signal);
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    } finally {
      stopListening();
      starting.abort();
      await meanwhile;
    }
  }

  async #awaitNeeds(signal: AbortSignal): Promise<void> {
    const { config, client, namespace, log } = this.#runtime;
    const { needs, lease } = this.#part;
    const election = [
      rule('coordination.k8s.io', ['leases'], ['create']),
      rule('coordination.k8s.io', ['leases'], ['get', 'update'], [lease]),
    ];
    const check = new NeedsCheck(
      client.fence(signal),
      { ...needs, own: [...(needs.own ?? []), ...election] },
      namespace,
    );
    let said: string | undefined;
    for (;;) {
      const found = await check.missing().then(
        (missing) => ({ missing, error: undefined }),
        (error: unknown) => ({ missing: undefined, error: messageOf(error) }),
      );
      signal.throwIfAborted();
      const reason = found.missing ?? found.error;
      if (reason === undefined) return;
      if (found.missing) {
        if (config.controllers) throw new SetupError(`The ${this.#name} controller cannot run. ${reason}`);
        this.#state = 'waiting';
        if (reason !== said) log.info({ reason }, `the ${this.#name} controller starts once it has what it needs`);
      } else if (reason !== said) log.warn({ error: reason }, 'cannot ask the API server');
      said = reason;
      await pause(Math.min(config.interval, LOOK_EVERY), signal);
    }
  }
}
