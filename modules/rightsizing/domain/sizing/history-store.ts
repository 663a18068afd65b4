import { HOUR } from '../../../../platform/domain/time.ts';

/**
 * How late a sample may reach the store. Younger steps are read anew by every run, and only older ones are kept.
 * Prometheus can resend two hours after an outage of remote write.
 */
export const SETTLES_AFTER = 3 * HOUR;

/** Where a source keeps what it has read of one cluster, from one run to the next. It may forget any block at any time. */
export interface HistoryStore {
  /** With `pods`, only the parts that may hold a pod from the first name to the last. */
  load(address: BlockAddress, pods?: { first: string; last: string }): Promise<BlockPart[]>;
  /** Replaces the blocks of these shards, each with all of its parts at once. */
  save(address: BlockAddress, parts: readonly BlockPart[]): Promise<void>;
}

/** A block is the answer to one query, for one shard and one day. A shard is a set of pods, such as a namespace. */
export interface BlockAddress {
  query: string;
  /** Its start, in UTC. */
  day: number;
  shards: readonly string[];
}

/** A large block is divided by the pods' names. Its parts leave out no name, so any range of names finds one. */
export interface BlockPart {
  shard: string;
  fromPod: string;
  /** Where the next part begins. */
  beforePod: string | null;
  /** How many steps from the start of the day have been read, with or without a result. */
  steps: number;
  /** Null for as long as the longest profile needs it. */
  expiresAt: number | null;
  /** Base64, which costs the thread that holds the database the least. */
  data: string;
}
