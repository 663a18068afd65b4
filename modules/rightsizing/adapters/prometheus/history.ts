// Answers the settled steps of a query from what earlier runs have read. A step's value depends only on the samples
// just before it, so a kept answer is the one that the store would give again. All that is worked out across steps,
// such as who owns a pod or whether a counter rose, is worked out anew by each run, as if it had read everything.
import { createHash } from 'node:crypto';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Consumer, Query, QueryCache, Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import type { LabelledSamples } from '../../../../platform/adapters/prometheus/samples.ts';
import { subject, type Selection, type Shard } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { clamp } from '../../../../platform/domain/rounding.ts';
import { timeAt, type Grid } from '../../../../platform/domain/series.ts';
import { alignDown, DAY } from '../../../../platform/domain/time.ts';
import {
  SETTLES_AFTER,
  type BlockAddress,
  type BlockPart,
  type HistoryStore,
} from '../../domain/sizing/history-store.ts';
import { BLOCK_FORMAT, decodePart, encodeBlock } from './blocks.ts';
import { selectShards, shardKey, groupByShard, wholeNamespaces } from './shards.ts';

/** Bounds the blocks that are in memory. */
const DAYS_AT_ONCE = 4;
/** A store that lacks part of its data for a while may answer with nothing, and no warning. */
const ASK_AGAIN_IF_EMPTY_AFTER = DAY;
const AFTER_ANY_NAME = '\u{10ffff}';

/** One query on one day. */
interface Task {
  reader: Reader;
  query: Query;
  address: Omit<BlockAddress, 'shards'>;
  /** How many steps are needed, from the start of the day. */
  steps: number;
}

export class History implements QueryCache {
  readonly #store: HistoryStore;
  readonly #isStoreCurrent: (reader: Reader) => Promise<boolean>;
  readonly #inTurn: LimitFunction = pLimit(DAYS_AT_ONCE);
  #maySave?: Promise<boolean>;

  /** Nothing is saved from a store that is behind: it may yet receive samples of any age. */
  constructor(store: HistoryStore, isStoreCurrent: (reader: Reader) => Promise<boolean>) {
    this.#store = store;
    this.#isStoreCurrent = isStoreCurrent;
  }

  async stream(reader: Reader, query: Query, consume: Consumer): Promise<void> {
    const { grid } = query;
    const settled = clamp(Math.floor((reader.until - SETTLES_AFTER - grid.start) / grid.step) + 1, 0, grid.length);
    const end = timeAt(grid, settled);
    const days: number[] = [];
    for (let day = alignDown(grid.start, DAY); settled > 0 && day < end; day += DAY) days.push(day);

    const key = keyOf(query);
    await Promise.all([
      this.#inTurn.map(days, async (day) => {
        const steps = Math.min(DAY, end - day) / grid.step;
        for (const part of await this.#partsFor({ reader, query, address: { query: key, day }, steps })) {
          const selected = decodePart(part).filter((series) => isSelected(series, query.selection));
          consume(moved(selected, (day - grid.start) / grid.step, settled));
        }
      }),
      fetchSteps(reader, query, settled, consume),
    ]);
  }

  async #partsFor(task: Task): Promise<BlockPart[]> {
    const { reader, query, address, steps } = task;
    reader.throwIfCancelled();
    const shards = query.history?.shards ?? wholeNamespaces(query.selection);
    const parts = await this.#store.load({ ...address, shards: shards.map(shardKey) }, rangeOf(query.selection));
    const ready = parts.filter((part) => part.steps >= steps);
    const known = new Set(ready.map(({ shard }) => shard));
    const behind = shards.filter((shard) => !known.has(shardKey(shard)));
    return behind.length > 0 ? [...ready, ...(await this.#extend(task, behind))] : ready;
  }

  /** A block is saved only once the store has answered for all of it. */
  async #extend(task: Task, shards: readonly Shard[]): Promise<BlockPart[]> {
    const address = { ...task.address, shards: shards.map(shardKey) };
    // Asked before the samples are, so that a store that catches up in between does not count as current.
    const maySave = await (this.#maySave ??= this.#isStoreCurrent(task.reader));
    const blocks = groupBy(await this.#store.load(address), ({ shard }) => shard);
    const blockOf = (shard: Shard): BlockPart[] => blocks.get(shardKey(shard)) ?? [];

    const parts: BlockPart[] = [];
    for (const [known, alike] of groupBy(shards, (shard) => blockOf(shard)[0]?.steps ?? 0)) {
      const added = groupByShard(await fetchShards(task, alike, known), alike);
      for (const shard of alike) {
        const series = [...blockOf(shard).flatMap(decodePart), ...(added.get(shard) ?? [])];
        const block = { shard: shardKey(shard), steps: Math.max(known, task.steps), expiresAt: expiryOf(task, series) };
        parts.push(...encodeBlock(series).map((part) => ({ ...block, ...part })));
      }
    }
    if (maySave) await this.#store.save(address, parts);
    return parts;
  }
}

/** It holds the query's text, so a later version that asks in another way does not take the old answers for its own. */
function keyOf({ expression, selection: { cluster }, grid: { step } }: Query): string {
  const identity = JSON.stringify([BLOCK_FORMAT, expression({ cluster }, step), step]);
  return createHash('sha256').update(identity).digest('base64url').slice(0, 16);
}

function expiryOf({ reader, query, address }: Task, series: readonly LabelledSamples[]): number | null {
  if (series.length === 0) return reader.until + ASK_AGAIN_IF_EMPTY_AFTER;
  const keepFor = query.history?.keepFor;
  // From the end of the day, with one more to spare for the steps just before a window.
  return keepFor === undefined ? null : address.day + keepFor + 2 * DAY;
}

async function fetchShards(task: Task, shards: readonly Shard[], from: number): Promise<LabelledSamples[]> {
  const { reader, query, address, steps } = task;
  const pieces: LabelledSamples[][] = [];
  const wholeDay = {
    expression: query.expression,
    selection: selectShards(query.selection, shards),
    grid: { start: address.day, step: query.grid.step, length: steps },
    expectedSeries: query.history?.expectedSeries ?? query.expectedSeries,
  };
  await fetchSteps(reader, wholeDay, from, (series) => pieces.push(series));
  return pieces.flat();
}

/** From the store itself, the steps from this index on. */
async function fetchSteps(reader: Reader, query: Query, from: number, consume: Consumer): Promise<void> {
  const { length, step } = query.grid;
  if (from >= length) return;
  const grid: Grid = { start: timeAt(query.grid, from), step, length: length - from };
  await reader.stream({ ...query, grid, history: undefined }, (series) => {
    consume(moved(series, from, length));
  });
}

/** Shifts the indexes, and drops the samples that then lie outside a grid of this length. */
function moved(series: readonly LabelledSamples[], by: number, length: number): LabelledSamples[] {
  return series.flatMap(({ labels, indexes, values }) => {
    const start = indexes.findIndex((index) => index + by >= 0);
    const end = indexes.findLastIndex((index) => index + by < length) + 1;
    if (start < 0 || end <= start) return [];
    const kept = indexes.subarray(start, end);
    return { labels, indexes: kept.map((index) => index + by), values: values.subarray(start, end) };
  });
}

function rangeOf({ podPrefixes }: Selection): { first: string; last: string } | undefined {
  const ends = podPrefixes?.flatMap((prefix) => [prefix, prefix + AFTER_ANY_NAME]).sort();
  return ends && { first: ends[0] ?? '', last: ends.at(-1) ?? '' };
}

function isSelected({ labels }: LabelledSamples, { podPrefixes }: Selection): boolean {
  const pod = subject(labels, 'pod');
  return podPrefixes?.some((prefix) => pod.startsWith(prefix)) ?? true;
}
