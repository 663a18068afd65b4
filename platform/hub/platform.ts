import type { Logger } from 'pino';
import type { Db } from '../../db/database.ts';
import { Hints } from '../../db/hints.ts';
import { Turns } from '../../db/turns.ts';
import { Destinations } from '../adapters/outbound/destinations.ts';
import { Metrics } from './metrics/process.ts';
import { Secrets } from './secrets.ts';

/** What every module of the hub is given. */
export interface Platform {
  db: Db;
  /** Whether other replicas may use the database too. */
  isShared: boolean;
  turns: Turns;
  hints: Hints;
  /** Aborted when shutdown begins. */
  stopping: AbortSignal;
  secrets: Secrets;
  /** Signs page tokens. The same on every replica. */
  pageKey: Buffer;
  /** Where a URL from a user may lead. */
  destinations: Destinations;
  log: Logger;
  metrics: Metrics;
  version: string;
  site: Site;
  /** Seconds that events, configuration changes and the records behind them are kept. */
  auditRetention: number;
  /** Started with `--sample`: whatever is registered belongs to the sample. */
  sample: boolean;
  /** A hint that work has been made due. The queues are in the database, so losing a hint only delays the work. */
  wakeJobs(): void;
}

/** Where people reach the hub. */
export interface Site {
  /** Without a final slash: `--public-url`, or else the listener's address, which is known once it listens. */
  url: string;
  /** Whether `url` was given, and so also holds on other machines. */
  isPublic: boolean;
}

/** A path of the hub as a browser sees it, which differs behind a proxy that adds a prefix. */
export function publicPath({ url }: Site, path: string): string {
  return new URL(url).pathname.replace(/\/$/, '') + path;
}
