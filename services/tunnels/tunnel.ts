import { randomUUID } from 'node:crypto';
import { Problem } from '../../domain/problem.ts';
import { ARRIVE_WITHIN } from '../../domain/tunnels/limits.ts';
import type { Side } from '../../domain/tunnels/ticket.ts';

/** One peer's stream. */
export interface TunnelEnd {
  frames: AsyncIterable<Buffer>;
  /** Aborted when the stream is over, for whatever reason. */
  signal: AbortSignal;
  /** Ends the stream with an error. */
  fail(reason: unknown): void;
}

const OPPOSITE = { client: 'exporter', exporter: 'client' } as const;

/**
 * Joins two streams. It holds no frames: a side is read only as fast as the other is written, and not at all until the
 * other has arrived, so whatever waits does so in the sender's HTTP/2 window.
 */
export class Tunnel {
  readonly id = randomUUID();
  readonly #ends: Partial<Record<Side, TunnelEnd>> = {};
  readonly #arrived = { client: deferred<TunnelEnd>(), exporter: deferred<TunnelEnd>() };
  readonly #delivered = { client: deferred<undefined>(), exporter: deferred<undefined>() };
  readonly #deadlines = { client: this.#expect('client'), exporter: this.#expect('exporter') };
  readonly #closed = new AbortController();

  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  get isPaired(): boolean {
    return this.#ends.client !== undefined && this.#ends.exporter !== undefined;
  }

  /** The other side's frames. They end when both sides have finished, since the end of a gRPC reply ends the call. */
  async *join(side: Side, end: TunnelEnd): AsyncIterable<Buffer> {
    if (this.#ends[side]) throw new Problem(401, 'unauthorized', 'This router token was used already. Dial again.');
    end.signal.throwIfAborted();
    this.#ends[side] = end;
    clearTimeout(this.#deadlines[side]);
    end.signal.addEventListener('abort', () => {
      this.close(new Problem(499, 'peer_gone', `The ${side} has closed the tunnel.`));
    });
    this.#arrived[side].resolve(end);

    const other = OPPOSITE[side];
    yield* (await this.#arrived[other].promise).frames;
    this.#delivered[side].resolve(undefined);
    await this.#delivered[other].promise;
    this.close();
  }

  /** With a reason, both streams fail with it. */
  close(reason?: unknown): void {
    if (this.closed.aborted) return;
    this.#closed.abort(reason);
    for (const deadline of Object.values(this.#deadlines)) clearTimeout(deadline);
    if (reason) for (const end of Object.values(this.#ends)) end.fail(reason);
  }

  #expect(side: Side): NodeJS.Timeout {
    return setTimeout(() => {
      this.close(new Problem(504, 'peer_absent', `The ${side} did not open its side of the tunnel in time.`));
    }, ARRIVE_WITHIN[side] * 1000);
  }
}

function deferred<T>(): { promise: Promise<T>; resolve: (value: T) => void } {
  let resolve!: (value: T) => void;
  return { promise: new Promise<T>((settle) => (resolve = settle)), resolve };
}
