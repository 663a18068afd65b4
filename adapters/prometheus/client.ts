import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { MIB } from '../../domain/quantity.ts';
import { endOf, type Grid } from '../../domain/rightsizing/series.ts';
import { SourceError } from '../../domain/rightsizing/usage-source.ts';
import type { Destinations } from '../outbound/destinations.ts';
import { get, OutboundError } from '../outbound/http.ts';
import { Connection, type ConnectionOptions } from './connection.ts';
import { readReply, type Failure, type RawSeries } from './replies.ts';

const MAX_REPLY_BYTES = 64 * MIB;
const RETRY_DELAYS_MS = [250, 1000];

/** Each store ignores the parameters of the others. */
const COMPLETE_AND_RAW = {
  // Thanos
  dedup: 'true',
  partial_response: 'false',
  max_source_resolution: '0s',
  // VictoriaMetrics, whose cache also moves timestamps
  deny_partial_response: '1',
  nocache: '1',
};

const OUTBOUND_FAILURES: Record<OutboundError['kind'], Omit<Failure, 'cause'>> = {
  refused: { remedy: 'none' },
  timeout: { remedy: 'none', fix: 'If the store is only busy, raise --timeout.' },
  'too-large': { remedy: 'less-time' },
  network: { remedy: 'retry', fix: 'Check the URL, any certificates, and that the store can be reached from here.' },
};

export class QueryError extends SourceError {
  readonly remedy: Failure['remedy'];

  constructor(message: string, remedy: Failure['remedy']) {
    super(message);
    this.remedy = remedy;
  }
}

/** The query API that Prometheus, VictoriaMetrics, Thanos and Mimir share. Only GET is used, as every proxy passes it. */
export class PrometheusClient {
  /** Everyone who reads this store takes turns here, which bounds the load on it. */
  readonly inTurn: LimitFunction;
  readonly #connection: Connection;
  readonly #options: ConnectionOptions;
  readonly #destinations: Destinations;

  constructor(options: ConnectionOptions, destinations: Destinations) {
    this.inTurn = pLimit(options.concurrency);
    this.#connection = new Connection(options);
    this.#options = options;
    this.#destinations = destinations;
  }

  get displayUrl(): string {
    return this.#connection.displayUrl;
  }

  /** A grid of one step is an instant query, which no query frontend moves to a rounder time. */
  async query(expression: string, grid: Grid, signal: AbortSignal): Promise<RawSeries[]> {
    const common = { ...COMPLETE_AND_RAW, query: expression };
    const url =
      grid.length === 1
        ? this.#connection.urlOf('query', { ...common, time: `${grid.start}` })
        : this.#connection.urlOf('query_range', {
            ...common,
            start: `${grid.start}`,
            end: `${endOf(grid)}`,
            step: `${grid.step}`,
          });

    for (let attempt = 0; ; attempt++) {
      const outcome = await this.#ask(url, signal);
      if (Array.isArray(outcome)) return outcome;
      const delay = outcome.remedy === 'retry' ? RETRY_DELAYS_MS[attempt] : undefined;
      if (delay === undefined) throw new QueryError(this.#describe(outcome), outcome.remedy);
      await sleep(delay, undefined, { signal });
    }
  }

  async #ask(url: URL, signal: AbortSignal): Promise<RawSeries[] | Failure> {
    const { tls, timeout } = this.#options;
    const request = { url, headers: this.#connection.headers(), tls, timeout, maxBytes: MAX_REPLY_BYTES, signal };
    try {
      return readReply(await get(this.#destinations, request));
    } catch (error) {
      if (!(error instanceof OutboundError)) throw error;
      return { ...OUTBOUND_FAILURES[error.kind], cause: error.message };
    }
  }

  #describe({ cause, said, fix }: Failure): string {
    const quoted = this.#connection.quote(said ?? '');
    return `Could not read ${this.displayUrl}: ${cause}${quoted && ` (${quoted})`}.${fix ? ` ${fix}` : ''}`;
  }
}
