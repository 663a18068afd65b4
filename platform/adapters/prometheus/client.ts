import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { SourceError } from '../../domain/problem.ts';
import { MIB } from '../../domain/quantity.ts';
import { endOf, type Grid } from '../../domain/series.ts';
import { messageOf } from '../../domain/text.ts';
import { DestinationRefused, type Destinations } from '../outbound/destinations.ts';
import { exchange, OutboundError, type OutboundRequest, type OutboundResponse } from '../outbound/http.ts';
import { Connection, type ConnectionOptions, type Message, type SettingNames } from './connection.ts';
import { Dialect } from './dialect.ts';
import { parseJson, readReply, type Failure, type RawSeries } from './replies.ts';

const MAX_REPLY_BYTES = 64 * MIB;
/** Of a reply that is not held in memory. */
const MAX_STREAM_BYTES = 1024 * MIB;
const RETRY_DELAYS_MS = [250, 1000];
/** Seconds that one query waits in all, where the store says for how long. */
const PATIENCE = 120;

/** Each store ignores the parameters of the others. */
const COMPLETE = {
  // Thanos
  dedup: 'true',
  partial_response: 'false',
  // VictoriaMetrics, whose cache also moves timestamps
  deny_partial_response: '1',
  nocache: '1',
};

const OUTBOUND_FAILURES: Record<OutboundError['kind'], Omit<Failure, 'cause'>> = {
  refused: { remedy: 'none' },
  timeout: { remedy: 'none', setting: 'timeout' },
  'too-large': { remedy: 'less-time' },
  network: { remedy: 'retry', fix: 'Check the URL, any certificates, and that the store can be reached from here.' },
};

const FLAGS: SettingNames = {
  timeout: '--timeout',
  credentials: '--prometheus-bearer-token, --prometheus-basic-auth or --prometheus-header',
};

/** The coarsest samples that Thanos may answer from. */
export type Resolution = '0s' | '5m';

export interface RelayedQuery {
  endpoint: 'query' | 'query_range';
  parameters: Record<string, string>;
  asForm: boolean;
}

export interface RelayedReply {
  status: number;
  /** JSON. */
  body: string;
}

/** Of an endpoint under `/api/v1`. */
export interface Call extends Omit<Message, 'url'>, Pick<OutboundRequest, 'receive'> {
  endpoint: string;
}

export class QueryError extends SourceError {
  readonly remedy: Failure['remedy'];

  constructor(message: string, remedy: Failure['remedy']) {
    super(message);
    this.remedy = remedy;
  }
}

/** The query API of Prometheus, VictoriaMetrics, Thanos and Mimir. `query` uses GET, as every proxy passes it. */
export class PrometheusClient {
  /** Everyone who reads this store takes turns here, which bounds the load on it. */
  readonly inTurn: LimitFunction;
  readonly #connection: Connection;
  readonly #options: ConnectionOptions;
  readonly #destinations: Destinations;
  readonly #dialect = new Dialect();

  constructor(options: ConnectionOptions, destinations: Destinations) {
    this.inTurn = pLimit(options.concurrency);
    this.#connection = new Connection(options);
    this.#options = options;
    this.#destinations = destinations;
  }

  get displayUrl(): string {
    return this.#connection.displayUrl;
  }

  get maxPoints(): number {
    return this.#options.maxPoints ?? Infinity;
  }

  /** The clouds' stores have no remote read. */
  get isQueryApiOnly(): boolean {
    return this.#options.queryApiOnly === true || this.#options.sign !== undefined;
  }

  /** A grid of one step is an instant query, which no query frontend moves to a rounder time. */
  async query(
    expression: string,
    grid: Grid,
    signal: AbortSignal,
    resolution: Resolution = '0s',
  ): Promise<RawSeries[]> {
    const [endpoint, times]: [string, Record<string, string>] =
      grid.length === 1
        ? ['query', { time: `${grid.start}` }]
        : ['query_range', { start: `${grid.start}`, end: `${endOf(grid)}`, step: `${grid.step}` }];
    const outcome = await this.#dialect.ask(expression, (query, withOtherParameters) => {
      const parameters = {
        ...(withOtherParameters && { ...COMPLETE, max_source_resolution: resolution }),
        query,
        ...times,
      };
      return this.#askPatiently(this.#connection.urlOf(endpoint, parameters), signal);
    });
    if (Array.isArray(outcome)) return outcome;
    throw new QueryError(this.#describe(outcome), outcome.remedy);
  }

  /** One attempt, for what a store need not offer. */
  call({ endpoint, ...message }: Call, signal: AbortSignal): Promise<OutboundResponse | Failure> {
    return this.#send({ ...message, url: this.#connection.urlOf(endpoint, {}) }, signal);
  }

  /** Someone else's query, as it is. It uses POST only when asked to. */
  async relay({ endpoint, parameters, asForm }: RelayedQuery, signal: AbortSignal): Promise<RelayedReply> {
    const message: Message = asForm
      ? {
          url: this.#connection.urlOf(endpoint, {}),
          method: 'POST',
          headers: { 'content-type': 'application/x-www-form-urlencoded' },
          body: new URLSearchParams(parameters).toString(),
        }
      : { url: this.#connection.urlOf(endpoint, parameters) };
    const response = await this.inTurn(() => this.#send(message, signal));
    if ('cause' in response) throw new SourceError(this.#describe(response));

    const { status, body } = response;
    const reply = parseJson(body);
    if (status === 200 && reply?.status === 'success') return { status, body };
    if (reply?.status === 'error') {
      const error = typeof reply.error === 'string' ? this.#connection.redact(reply.error) : undefined;
      return { status, body: error === reply.error ? body : JSON.stringify({ ...reply, error }) };
    }
    if (status < 400) throw new SourceError(this.#describe({ cause: `HTTP ${status}, not from a Prometheus API` }));
    // A gateway's refusal, in the shape that a client of the API can read.
    return { status, body: JSON.stringify({ status: 'error', error: this.#connection.quote(body) }) };
  }

  async #askPatiently(url: URL, signal: AbortSignal): Promise<RawSeries[] | Failure> {
    const delays = [...RETRY_DELAYS_MS];
    let waited = 0;
    for (;;) {
      const outcome = await this.#ask(url, signal);
      if (Array.isArray(outcome) || outcome.remedy !== 'retry') return outcome;
      const { retryAfter } = outcome;
      waited += Math.ceil(retryAfter ?? 0);
      if (waited > PATIENCE) {
        return { ...outcome, fix: `It asks for a wait of over ${PATIENCE}s. Try later, or raise its rate limit.` };
      }
      const delay = retryAfter ? retryAfter * 1000 : delays.shift();
      if (delay === undefined) return outcome;
      await sleep(delay, undefined, { signal });
    }
  }

  async #ask(url: URL, signal: AbortSignal): Promise<RawSeries[] | Failure> {
    const response = await this.#send({ url }, signal);
    return 'cause' in response ? response : readReply(response);
  }

  async #send(message: Message & Pick<Call, 'receive'>, signal: AbortSignal): Promise<OutboundResponse | Failure> {
    const { tls, timeout, sign, gateway } = this.#options;
    let through: Awaited<ReturnType<NonNullable<typeof gateway>>> | undefined;
    let headers = { ...this.#connection.headers(), ...message.headers };
    try {
      // Before signing, which may call the cloud on behalf of a URL that will be refused.
      this.#destinations.check(message.url);
      headers = await this.#connection.signedHeaders({ ...message, headers });
      through = await gateway?.();
    } catch (error) {
      if (error instanceof DestinationRefused) return { ...OUTBOUND_FAILURES.refused, cause: error.message };
      return {
        remedy: 'none',
        cause: `Allot got no ${sign?.cloud ?? 'cluster'} credentials`,
        said: messageOf(error),
        fix: sign?.fix,
      };
    }
    try {
      return await exchange(this.#destinations, {
        ...message,
        tls,
        ...through,
        headers: { ...headers, ...through?.headers },
        timeout,
        maxBytes: message.receive ? MAX_STREAM_BYTES : MAX_REPLY_BYTES,
        signal,
      });
    } catch (error) {
      if (!(error instanceof OutboundError)) throw error;
      return { ...OUTBOUND_FAILURES[error.kind], cause: error.message };
    }
  }

  #describe({ cause, said, setting, fix = setting && this.#fixFor(setting) }: Omit<Failure, 'remedy'>): string {
    const quoted = this.#connection.quote(said ?? '');
    return `Could not read ${this.displayUrl}: ${cause}${quoted && ` (${quoted})`}.${fix ? ` ${fix}` : ''}`;
  }

  #fixFor(setting: keyof SettingNames): string {
    const name = this.#options.settingNames?.[setting] ?? FLAGS[setting];
    return setting === 'timeout' ? `If the store is only busy, raise ${name}.` : `Check ${name}.`;
  }
}
