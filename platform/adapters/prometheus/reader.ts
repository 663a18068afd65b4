import { setMaxListeners } from 'node:events';
import { SourceError } from '../../domain/problem.ts';
import { clamp } from '../../domain/rounding.ts';
import { endOf, timeAt, type Grid } from '../../domain/series.ts';
import { DAY, formatTime, HOUR, MINUTE } from '../../domain/time.ts';
import { QueryError, type PrometheusClient, type Resolution } from './client.ts';
import type { Downsampling } from './downsampling.ts';
import type { Expression } from './promql.ts';
import type { Read, RemoteRead } from './remote-read/remote-read.ts';
import { toSamples, type LabelledSamples } from './samples.ts';
import { halve, type Selection, type Shard } from './selection.ts';

/** Series times seconds in one query: a reply of about 15 MB at five-minute steps. */
const SERIES_SECONDS_PER_QUERY = 500_000 * 5 * MINUTE;
const MAX_STEPS_PER_QUERY = 2016;
/** Leaves room for the rest of the URL under the 8 KB that proxies commonly allow. */
const MAX_ENCODED_EXPRESSION = 7000;

export interface Query {
  expression: Expression;
  selection: Selection;
  grid: Grid;
  /** A guess of how many series there are at a time. It only sets the size of the first attempt. */
  expectedSeries: number;
  history?: CacheOptions;
}

/** Marks a query whose answers may be kept. Its step must divide a day. */
export interface CacheOptions {
  /** Seconds. Without it, as long as the longest profile's window. */
  keepFor?: number;
  /** The whole namespaces of the selection, unless given. */
  shards?: readonly Shard[];
  /** In the shards, where that is more than in the selection. */
  expectedSeries?: number;
}

/** Answers such queries in place of the store, which it asks through the reader for what it lacks. */
export interface QueryCache {
  stream(reader: Reader, query: Query, consume: Consumer): Promise<void>;
}

/** Gets each pod's series for each step exactly once, in no particular order. */
export type Consumer = (series: LabelledSamples[]) => void;

interface ReaderOptions {
  until: number;
  signal?: AbortSignal;
  history?: QueryCache;
  downsampling?: Downsampling;
  remoteRead?: RemoteRead;
}

interface Part {
  selection: Selection;
  offset: number;
  length: number;
  resolution?: Resolution;
}

interface Job {
  query: Query;
  consume: Consumer;
  triesRemoteRead: boolean;
  /** The shortest length that the store found too much. Parts as long are split without asking again. */
  refusedLength: number;
}

/** Runs queries of any size as parts that the store accepts. The first failure cancels everything else. */
export class Reader {
  readonly until: number;
  readonly #client: PrometheusClient;
  readonly #cancel: AbortController;
  readonly #history: QueryCache | undefined;
  readonly #downsampling: Downsampling | undefined;
  readonly #remoteRead: RemoteRead | undefined;
  #progress?: { planned: number; done: number; reported: number; report: (share: number) => void };

  private constructor(
    client: PrometheusClient,
    cancel: AbortController,
    { until, history, downsampling, remoteRead }: ReaderOptions,
  ) {
    this.until = until;
    this.#client = client;
    this.#cancel = cancel;
    this.#history = history;
    this.#downsampling = downsampling;
    this.#remoteRead = remoteRead;
  }

  /** Lends a reader that looks no later than `until`. */
  static async use<T>(
    client: PrometheusClient,
    { signal, ...options }: ReaderOptions,
    work: (reader: Reader) => Promise<T>,
  ): Promise<T> {
    const cancel = new AbortController();
    const passOn = (): void => {
      cancel.abort(signal?.reason);
    };
    setMaxListeners(0, cancel.signal);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', passOn);
    try {
      return await work(new Reader(client, cancel, options));
    } catch (error) {
      throw cancel.signal.aborted ? cancel.signal.reason : error;
    } finally {
      signal?.removeEventListener('abort', passOn);
      cancel.abort();
    }
  }

  /** Reports how much of what is asked from now on has been read. */
  reportProgress(report: (share: number) => void): void {
    this.#progress = { planned: 0, done: 0, reported: 0, report };
  }

  throwIfCancelled(): void {
    this.#cancel.signal.throwIfAborted();
  }

  async stream(query: Query, consume: Consumer): Promise<void> {
    if (query.history && this.#history) return this.#history.stream(this, query, consume);
    const downsampled = (await this.#downsampling?.stepsIn(query.grid, this.until, this.#cancel.signal)) ?? 0;
    const triesRemoteRead =
      downsampled === 0 && (await this.#remoteRead?.isFitFor(query, this.until, this.#cancel.signal)) === true;
    const longest = this.#longestPart(query);
    const job = { query, consume, triesRemoteRead, refusedLength: longest + 1 };
    // What limits a read of raw samples is the size of its result, so one at long steps may cover more time.
    const steps = triesRemoteRead ? longest * Math.ceil(query.grid.step / (5 * MINUTE)) : longest;
    const parts = this.#plan(query, steps).flatMap((part) => byResolution(part, downsampled));
    if (this.#progress) this.#progress.planned += parts.length;
    // A part keeps its turn while it is split, so a store that refuses everything is found out in a few queries.
    await this.#client.inTurn.map(parts, async (part) => {
      try {
        await this.#read(job, part);
        this.#advance();
      } catch (error) {
        this.#cancel.abort(error);
        throw error;
      }
    });
  }

  /** For small results. A series that was read in several parts appears once for each. */
  async collect(query: Query): Promise<LabelledSamples[]> {
    const parts: LabelledSamples[][] = [];
    await this.stream(query, (series) => parts.push(series));
    return parts.flat();
  }

  #advance(): void {
    const progress = this.#progress;
    if (!progress) return;
    progress.reported = Math.max(progress.reported, ++progress.done / progress.planned);
    progress.report(progress.reported);
  }

  /** In steps, for the query API. */
  #longestPart({ grid, expectedSeries }: Query): number {
    const span = clamp(SERIES_SECONDS_PER_QUERY / expectedSeries, HOUR, 7 * DAY);
    return clamp(Math.floor(span / grid.step), 1, Math.min(MAX_STEPS_PER_QUERY, this.#client.maxPoints));
  }

  #plan({ grid, selection }: Query, longest: number): Part[] {
    const complete = clamp(Math.floor((this.until - grid.start) / grid.step) + 1, 0, grid.length);
    const count = Math.ceil(complete / longest);
    const parts = Array.from({ length: count }, (_, index) => {
      const offset = Math.floor((index * complete) / count);
      return { selection, offset, length: Math.floor(((index + 1) * complete) / count) - offset };
    });
    const inProgress = complete < grid.length && timeAt(grid, complete - 1) < this.until;
    return inProgress ? [...parts, { selection, offset: complete, length: 1 }] : parts;
  }

  async #read(job: Job, part: Part): Promise<void> {
    const { grid } = job.query;
    const expression = job.query.expression(part.selection, grid.step);
    // The step that is still in progress is read as of now.
    const chunk = { start: Math.min(timeAt(grid, part.offset), this.until), step: grid.step, length: part.length };

    let halves = part.length >= job.refusedLength ? byTime(part) : undefined;
    if (encodeURIComponent(expression).length > MAX_ENCODED_EXPRESSION && isShortenable(part.selection)) {
      halves = bySeries(part);
    } else if (await this.#readRemotely(job, { expression, grid: chunk, offset: part.offset })) return;
    if (!halves) {
      try {
        const series = await this.#client.query(expression, chunk, this.#cancel.signal, part.resolution);
        job.consume(series.map((one) => toSamples(one, chunk, part.offset)).filter(({ values }) => values.length > 0));
        return;
      } catch (error) {
        if (!isTooMuch(error)) throw error;
        if (error.remedy === 'less-time') job.refusedLength = Math.min(job.refusedLength, part.length);
        halves = error.remedy === 'less-time' ? (byTime(part) ?? bySeries(part)) : (bySeries(part) ?? byTime(part));
        if (!halves) throw unsplittable(error, chunk);
      }
    }
    for (const half of halves) await this.#read(job, half);
  }

  /** False where the query API has to be asked. */
  async #readRemotely({ triesRemoteRead, consume }: Job, read: Read): Promise<boolean> {
    if (!triesRemoteRead || read.grid.length === 1) return false;
    const series = await this.#remoteRead?.query(read, this.#cancel.signal);
    if (series) consume(series);
    return series !== undefined;
  }
}

function isTooMuch(error: unknown): error is QueryError {
  return error instanceof QueryError && error.remedy !== 'none' && error.remedy !== 'retry';
}

function isShortenable({ namespaces = [], podPrefixes = [] }: Selection): boolean {
  return namespaces.length > 1 || podPrefixes.length > 1;
}

/** The first steps of the grid, `downsampled` in number, have no raw samples. */
function byResolution(part: Part, downsampled: number): Part[] {
  const first = clamp(downsampled - part.offset, 0, part.length);
  const parts: Part[] = [
    { ...part, length: first, resolution: '5m' },
    { ...part, offset: part.offset + first, length: part.length - first },
  ];
  return parts.filter(({ length }) => length > 0);
}

function byTime(part: Part): Part[] | undefined {
  const { offset, length } = part;
  if (length < 2) return undefined;
  const first = Math.ceil(length / 2);
  return [
    { ...part, length: first },
    { ...part, offset: offset + first, length: length - first },
  ];
}

function bySeries(part: Part): Part[] | undefined {
  return halve(part.selection)?.map((selection) => ({ ...part, selection }));
}

function unsplittable(error: QueryError, chunk: Grid): SourceError {
  return new SourceError(
    `${error.message} Even the smallest query for ${formatTime(endOf(chunk))} is refused, and usage is never sized ` +
      "with a part missing. Raise the store's query limits.",
  );
}
