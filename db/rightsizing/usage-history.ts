import { v7 as uuid } from 'uuid';
import type { BlockAddress, BlockPart, HistoryStore } from '../../modules/rightsizing/domain/sizing/history-store.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { inBatches } from '../../platform/domain/collections.ts';
import { DAY, toDate } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import type { Expiry } from '../retention.ts';
import { scoped, whereSet, type Query } from '../sql.ts';

const CHARACTERS_PER_STATEMENT = 1_000_000;
/** What a row weighs without its data. It also keeps a statement far below the limit on parameters. */
const ROW_WEIGHT = 1000;

/** The id of what has been read of the cluster from this source. Hold the cluster's lock. */
export async function openHistory(tx: Transaction, cluster: string, source: string): Promise<string> {
  const known = await tx('usage_histories').where({ cluster, source }).first<{ id: string } | undefined>('id');
  if (known) return known.id;
  const id = uuid();
  await tx('usage_histories').insert({ id, cluster, source });
  return id;
}

/** Says how many there were. A run under way can save nothing more. */
export async function discardHistories(
  tx: Transaction,
  scope: Scope,
  { cluster, except }: { cluster?: string; except?: string },
): Promise<number> {
  const histories = whereSet(scoped(tx, 'usage_histories', scope, { cluster: 'cluster' }), { cluster });
  if (except) histories.whereNot({ id: except });
  return histories.delete();
}

export function historyStore(db: Db, id: string): HistoryStore {
  return {
    load: (address, pods) => loadParts(blocksAt(db, id, address), db, pods),
    save: (address, parts) => db.transaction((tx) => saveParts(tx, id, address, parts)),
  };
}

export function historyExpiries(db: Db, longestWindow: number): Expiry[] {
  const table = 'usage_blocks';
  return [
    {
      table,
      column: 'day',
      keepFor: 0,
      only: (query) => query.whereNotIn('history_id', db('usage_histories').select('id')),
    },
    { table, column: 'expires_at', keepFor: 0 },
    // A day counts from its start, and a run reads owners from a little before its window.
    { table, column: 'day', keepFor: longestWindow + 2 * DAY, only: (query) => query.whereNull('expires_at') },
  ];
}

function blocksAt(db: Db, id: string, { query, day, shards }: BlockAddress): Query {
  return db('usage_blocks')
    .where({ history_id: id, query, day: toDate(day) })
    .whereRaw('shelf = any(?::text[])', [[...shards]]);
}

async function loadParts(blocks: Query, db: Db, pods?: { first: string; last: string }): Promise<BlockPart[]> {
  if (pods) blocks.where('from_pod', '<=', pods.last).whereRaw('coalesce(before_pod > ?, true)', [pods.first]);
  return blocks
    .orderBy(['shelf', 'from_pod'])
    .select<BlockPart[]>(
      'shelf as shard',
      'from_pod as fromPod',
      'before_pod as beforePod',
      'steps',
      db.raw('extract(epoch from expires_at)::float8 as "expiresAt"'),
      db.raw(`encode(data, 'base64') as data`),
    );
}

async function saveParts(
  tx: Transaction,
  id: string,
  address: BlockAddress,
  parts: readonly BlockPart[],
): Promise<void> {
  // A replica that has lost its claim may still be writing. Its blocks are as good, but their parts must not mix.
  if (!(await tx('usage_histories').where({ id }).forUpdate().first<unknown>('id'))) return;
  await blocksAt(tx, id, address).delete();
  for (const batch of inBatches(parts, CHARACTERS_PER_STATEMENT, ({ data }) => ROW_WEIGHT + data.length)) {
    await tx('usage_blocks').insert(
      batch.map(({ shard, fromPod, beforePod, steps, expiresAt, data }) => ({
        history_id: id,
        query: address.query,
        day: toDate(address.day),
        shelf: shard,
        from_pod: fromPod,
        before_pod: beforePod,
        steps,
        expires_at: expiresAt === null ? null : toDate(expiresAt),
        data: tx.raw(`decode(?, 'base64')`, [data]),
      })),
    );
  }
}
