import type { Hub } from '../hub.ts';

/** Work that one replica does on a schedule. It may be cut short and done again, so it must bear that. */
export interface Job {
  name: string;
  /** Seconds from one start to the next. A run that throws is tried again within a minute. */
  every: number;
  /** For work about the replica itself. It is then neither claimed nor woken. */
  onEveryReplica?: boolean;
  /** It may ask to be run again sooner than `every`. */
  run(stopping: AbortSignal): Promise<{ dueIn?: number }> | Promise<void>;
}

export type JobList = (hub: Hub) => Job[];
