import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { Problem } from '../../../../platform/domain/problem.ts';
import { relay } from '../../adapters/tunnels/relay.ts';
import { ARRIVE_WITHIN, type Side } from '../../domain/tunnels.ts';

export interface TunnelEnd {
  /** The bytes of one peer's call. */
  stream: Duplex;
  /** Aborted when that call is over, for whatever reason. */
  signal: AbortSignal;
}

/**
 * Joins two streams. A side is read only as fast as the other is written, and not at all until the
 * other has arrived, so whatever waits does so in the sender's HTTP/2 window.
 */
export class Tunnel {
  readonly id = randomUUID();
  readonly #streams: Partial<Record<Side, Duplex>> = {};
  readonly #deadlines = { client: this.#expect('client'), exporter: this.#expect('exporter') };
  readonly #closed = new AbortController();
  #failure: unknown;

  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  get isPaired(): boolean {
    return this.#streams.client !== undefined && this.#streams.exporter !== undefined;
  }

  /** Settles when both directions have finished, or on the first error. */
  async join(side: Side, { stream, signal }: TunnelEnd): Promise<void> {
    if (this.#streams[side]) throw new Problem(401, 'unauthorized', 'This router token was used already. Dial again.');
    this.#streams[side] = stream;
    clearTimeout(this.#deadlines[side]);
    signal.addEventListener('abort', () => {
      this.fail(new Problem(499, 'peer_gone', `The ${side} has closed the tunnel.`));
    });
    const { client, exporter } = this.#streams;
    if (client && exporter) {
      // A side's end is not passed on, as the end of a gRPC reply ends the whole call. Peers send GOAWAY for it.
      void Promise.all([relay(client, exporter, this.closed), relay(exporter, client, this.closed)]).then(() => {
        this.#close();
      });
    }
    await once(this.closed, 'abort');
    if (this.#failure) throw this.#failure as Error;
  }

  /** Both streams end with this error. */
  readonly fail = (failure: unknown): void => {
    if (this.closed.aborted) return;
    this.#failure = failure;
    this.#close();
  };

  #close(): void {
    for (const deadline of Object.values(this.#deadlines)) clearTimeout(deadline);
    this.#closed.abort();
  }

  #expect(side: Side): NodeJS.Timeout {
    return setTimeout(() => {
      this.fail(new Problem(504, 'peer_absent', `The ${side} did not open its side of the tunnel in time.`));
    }, ARRIVE_WITHIN[side] * 1000);
  }
}
