import type { Db } from '../db/database.ts';
import type { Datasources } from './rightsizing/datasources.ts';

/** What handlers, services and background work share. */
export interface Hub {
  db: Db;
  datasources: Datasources;
  /** Signs page tokens. The same on every replica. */
  pageKey: Buffer;
  /** Started with `--sample`: whatever is registered belongs to the sample. */
  sample: boolean;
  /** A hint that a run is due. The queue itself is in the database, so losing a hint only delays the run. */
  wakeRecommender(): void;
}
