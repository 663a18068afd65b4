// Answers large queries from Prometheus's raw chunks, which cost it far less to send than to compute on. That API is
// not declared stable and has no way to report a partial answer, so at the first doubt the query API takes over.
import { debuglog } from 'node:util';
import { getOrCreate } from '../../../domain/collections.ts';
import type { Matcher } from '../../../domain/matchers.ts';
import { endOf, timeAt, type Grid } from '../../../domain/series.ts';
import { messageOf } from '../../../domain/text.ts';
import { DAY, HOUR } from '../../../domain/time.ts';
import type { PrometheusClient } from '../client.ts';
import { inStep, METRICS, ofContainers, type Expression } from '../promql.ts';
import { toSamples, type LabelledSamples } from '../samples.ts';
import { seriesKey, type Selection } from '../selection.ts';
import { Doubt } from './doubt.ts';
import { Evaluation } from './evaluation.ts';
import { parse, type Program } from './parse.ts';
import { encodeRequest, ReplyDecoder, REQUEST_HEADERS, type ReadQuery } from './protocol.ts';
import { Server } from './server.ts';

/** A chunk holds up to two hours, and Prometheus encodes those at the ends of a read anew. */
const SHORTEST_READ = 6 * HOUR;
/** Series times seconds. A smaller query costs the store less than finding out whether it offers remote read. */
const WORTH_EXAMINING = 100 * DAY;
/** Versions and processors round the last digits differently. */
const TOLERANCE = 1e-9;

const debug = debuglog('allot');

interface Candidate {
  expression: Expression;
  selection: Selection;
  grid: Grid;
  expectedSeries: number;
}

export interface Read {
  expression: string;
  grid: Grid;
  /** The step of a longer grid at which this one begins. */
  offset: number;
}

interface Offer {
  server: Server;
  /** Finds a series that is known to exist. */
  sentinel: ReadQuery;
}

/** Make one for each run: a store that has given cause for doubt is not tried again. */
export class RemoteRead {
  readonly #client: PrometheusClient;
  readonly #checks = new Map<string, Promise<void>>();
  #offer?: Promise<Offer | undefined>;
  #isInDoubt: boolean;

  constructor(client: PrometheusClient) {
    this.#client = client;
    this.#isInDoubt = client.isQueryApiOnly;
  }

  /** Whether to try it. The first query that is worth it has the store examined. */
  async isFitFor(query: Candidate, until: number, signal: AbortSignal): Promise<boolean> {
    const { expression, selection, grid, expectedSeries } = query;
    const span = grid.length * grid.step;
    const isWorthIt = span >= SHORTEST_READ && (this.#offer ?? span * expectedSeries >= WORTH_EXAMINING);
    if (this.#isInDoubt || !isWorthIt || !parse(expression(selection, grid.step))) return false;
    this.#offer ??= this.#client.inTurn(() =>
      this.#unlessInDoubt(signal, () => this.#examine(selection, until, signal)),
    );
    return (await this.#offer) !== undefined;
  }

  /** The whole answer, or undefined where the query API is to be asked. Call it within a turn. */
  query(read: Read, signal: AbortSignal): Promise<LabelledSamples[] | undefined> {
    return this.#unlessInDoubt(signal, async () => {
      const [program, offer] = [parse(read.expression), await this.#offer];
      if (!program || !offer) return undefined;
      const series = await this.#evaluate(program, read, offer, signal);
      if (series.length > 0) await getOrCreate(this.#checks, program.shape, () => this.#check(series, read, signal));
      return series;
    });
  }

  async #unlessInDoubt<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
    if (this.#isInDoubt) return undefined;
    try {
      return await work();
    } catch (error) {
      this.#isInDoubt = true;
      signal.throwIfAborted();
      debug('The query API of %s is used instead of remote read: %s.', this.#client.displayUrl, messageOf(error));
      return undefined;
    }
  }

  async #examine({ cluster }: Selection, until: number, signal: AbortSignal): Promise<Offer> {
    const server = await Server.examine(this.#client, signal);
    const recent = inStep('last', ofContainers(METRICS.memory))({ cluster }, HOUR);
    const [known] = await this.#client.query(`topk(1, ${recent})`, { start: until, step: HOUR, length: 1 }, signal);
    if (!known) throw new Doubt('no container was scraped in the last hour');
    const matchers = Object.entries(known.labels).map(([label, value = '']): Matcher => ({
      label,
      operator: '=',
      value,
    }));
    return { server, sentinel: { matchers, from: (until - HOUR) * 1000, to: until * 1000 } };
  }

  async #evaluate(program: Program, read: Read, offer: Offer, signal: AbortSignal): Promise<LabelledSamples[]> {
    const { grid } = read;
    const { server, sentinel } = offer;
    const queries = program.selectors.map(({ matchers, calls }) => ({
      matchers,
      from: grid.start * 1000 - Math.max(...calls.map(({ range }) => range)),
      to: endOf(grid) * 1000,
    }));
    const relabellings = queries.map(({ matchers }) => server.relabelling(matchers));
    const evaluation = new Evaluation(program, grid, server.semantics);
    const decoder = new ReplyDecoder(queries.length, (query, labels, samples) => {
      const relabel = relabellings[query];
      if (relabel) evaluation.add(query, relabel(labels), samples);
    });

    const response = await this.#client.call(
      {
        endpoint: 'read',
        method: 'POST',
        headers: REQUEST_HEADERS,
        body: encodeRequest(
          [...queries, sentinel].map((one) => ({ ...one, matchers: server.matchersFor(one.matchers) })),
        ),
        receive: (bytes) => {
          decoder.write(bytes);
        },
      },
      signal,
    );
    if ('cause' in response) throw new Doubt(response.cause);
    if (response.status !== 200) throw new Doubt(`remote read is answered with HTTP ${response.status}`);
    decoder.end();
    return evaluation.finish(read.offset);
  }

  /** The store works out one step too: the first, where a series that has just begun tells versions apart. */
  async #check(ours: LabelledSamples[], { expression, grid, offset }: Read, signal: AbortSignal): Promise<void> {
    const index = ours.reduce((first, { indexes }) => Math.min(first, indexes[0] ?? first), Infinity);
    const step = { start: timeAt(grid, index - offset), step: grid.step, length: 1 };
    const theirs = (await this.#client.query(expression, step, signal))
      .map((series) => toSamples(series, step, index))
      .filter(({ values }) => values.length > 0);
    const expected = new Map(
      ours.filter(({ indexes }) => indexes[0] === index).map(({ labels, values }) => [seriesKey(labels), values[0]]),
    );
    const agrees = ({ labels, values: [value = NaN] }: LabelledSamples): boolean =>
      Math.abs(value - (expected.get(seriesKey(labels)) ?? NaN)) <= TOLERANCE * Math.max(1, value);
    if (theirs.length !== expected.size || !theirs.every(agrees)) throw new Doubt('the query API answers otherwise');
  }
}
