import type { RequestListener } from 'node:http';
import type { Transaction } from '../../db/database.ts';
import type { OperationId } from '../../generated/operations.ts';
import type { FlagGroup } from '../cli/flag-group.ts';
import type { HandlersOf } from './handler.ts';
import type { Dialect } from './http/request-context.ts';
import type { Job } from './jobs.ts';
import type { Family } from './metrics/families.ts';
import type { Platform } from './platform.ts';
import type { Place } from './secrets.ts';

/**
 * What a module hands the hub. `Hub` is all that its code can reach: the platform, the modules that it needs, its
 * options and its own state.
 */
export interface HubModule<Hub extends Platform & { options: object }, Needs, Served extends OperationId> {
  /** The modules below it that it calls or extends. They are built first. */
  needs: Needs;
  flags?: FlagGroup<never, Hub['options']>[];
  /** Builds its state, and adds to the extension points of `needs`. It does no I/O. */
  create(given: Platform & HubsOf<Needs> & Pick<Hub, 'options'>): Hub;
  handlers: Pick<HandlersOf<Hub>, Served>;
  dialect?: Dialect;
  /** Brings the database in line with how this hub was started, before the first request. */
  prepare?(hub: Hub): Promise<void>;
  /** Opens a port of its own. `api` serves the REST API. */
  listen?(hub: Hub, api: RequestListener): Promise<{ stop(): Promise<void> } | undefined>;
  jobs?(hub: Hub): Job[];
  /** The parts of /metrics that it reads from the database. */
  gauges?: Record<string, (hub: Hub) => Promise<Family[]>>;
  /** Deletes what has grown too old. It runs every hour, after that of the modules below. */
  retention?(hub: Hub, stopping: AbortSignal): Promise<void>;
  /** Every column in which it keeps sealed values, for `allot rotate-key`. */
  sealed?: Place[];
  /** The database has been put back to an earlier state. */
  onRestore?(tx: Transaction): Promise<void>;
  /** Adds its part of the sample, once the sample fleet is sized. It must bear being repeated. */
  addSample?(hub: Hub): Promise<void>;
}

export type HubOf<Module> = Module extends { create(given: never): infer Hub } ? Hub : never;
export type HubsOf<Modules> = { [Name in keyof Modules]: HubOf<Modules[Name]> };

/** Checks a module against its `Hub`, and keeps the types of what it needs and serves. */
export function moduleOf<Hub extends Platform & { options: object }>() {
  return <Needs, Served extends OperationId>(module: HubModule<Hub, Needs, Served>): typeof module => module;
}
