import type { Transaction } from '../../../db/database.ts';
import type { ClusterRow } from '../../../db/fleet/clusters.ts';
import type { Event } from '../../../generated/models.ts';
import { Extensions } from '../../../platform/hub/extensions.ts';
import type { HandlersOf } from '../../../platform/hub/handler.ts';
import type { Platform } from '../../../platform/hub/platform.ts';
import type { FleetHub } from '../../fleet/hub/context.ts';
import type { IdentityHub } from '../../identity/hub/context.ts';
import type { Repricing } from '../domain/pricing/rates.ts';
import type { Rates } from '../domain/sizing/savings.ts';
import type { SizedCluster } from '../shared/size-cluster.ts';
import type { OpenedSource } from './recommender/source.ts';

export interface RightsizingHub extends Platform {
  identity: IdentityHub;
  fleet: FleetHub;
  options: RightsizingOptions;
  extensions: Extensions<RightsizingExtensions>;
  openSource(cluster: ClusterRow, signal: AbortSignal): Promise<OpenedSource>;
}

export interface RightsizingOptions {
  /** Seconds between scheduled runs, until the recommender's settings are first saved. */
  interval?: number;
}

export interface RightsizingExtensions {
  /** What a run prices with, given the rates that it has found in the store. */
  pricesForRun: (cluster: string, found: Rates | undefined) => Promise<Repricing>;
  /** Each of these is called in the transaction that stores what it is told of. */
  onRunStored: (tx: Transaction, cluster: string, workloads: SizedCluster['workloads']) => Promise<void>;
  onEvents: (tx: Transaction, cluster: string, events: readonly Event[]) => Promise<void>;
  /** A cluster's workloads or their teams have changed. */
  onTotalsChanged: (tx: Transaction, cluster: string) => Promise<void>;
}

export type Handlers = HandlersOf<RightsizingHub>;
