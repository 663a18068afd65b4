import type { Db, Transaction } from '../../../db/database.ts';
import type { AgentRow } from '../../../db/fleet/agents.ts';
import type { ClusterRow } from '../../../db/fleet/clusters.ts';
import type { ClusterAdmin, ClusterConfig, ClusterCreate } from '../../../generated/models.ts';
import type { ConnectionOptions } from '../../../platform/adapters/prometheus/connection.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import { Extensions } from '../../../platform/hub/extensions.ts';
import type { HandlersOf } from '../../../platform/hub/handler.ts';
import type { Platform } from '../../../platform/hub/platform.ts';
import type { IdentityHub } from '../../identity/hub/context.ts';
import type { PriceFacts } from '../domain/readiness/node-checks.ts';
import { Datasources } from './datasources/sources.ts';

export interface FleetHub extends Platform {
  identity: IdentityHub;
  options: FleetOptions;
  extensions: Extensions<FleetExtensions>;
  datasources: Datasources;
  replicaId: string;
  /** The look at the store for a first cluster. `error` says why the last one found none. */
  discovery: { isUnderWay: boolean; error?: string };
}

export interface FleetExtensions {
  /** The cluster is new, or its metrics are now somewhere else. */
  onClusterBound: (tx: Transaction, cluster: string) => Promise<void>;
  /** With the cluster locked. */
  onPolicySourceChanged: (tx: Transaction, cluster: string) => Promise<unknown>;
  /** It may refuse. Returns what to add to the audit entry. */
  beforeClusterDeleted: (tx: Transaction, cluster: string, request: { keepTenants?: boolean }) => Promise<object>;
  onClusterDeleted: (tx: Transaction, scope: Scope, cluster: string) => Promise<void>;
  readSyncState: (db: Db, scope: Scope, clusters: readonly string[]) => Promise<SyncState>;
  /** Seconds of history that the store must hold for the cluster, or for one that is yet to be registered. */
  historyNeeded: (cluster?: string) => Promise<number>;
  /** May throw a SourceError. */
  priceCoverage: (cluster: ClusterRow, signal: AbortSignal) => Promise<PriceFacts>;
  sampleClusters: () => Pick<ClusterCreate, 'name' | 'environment' | 'region'>[];
}

/** What is known of some clusters and their agents, read in a fixed number of queries. */
export interface SyncState {
  agents: Map<string, AgentRow>;
  automationOf(cluster: string): ClusterAdmin['automation'];
  configOf(cluster: ClusterRow): ClusterConfig;
}
export interface FleetOptions {
  /** The datasource `local`. */
  prometheus?: ConnectionOptions;
  /** The label whose values are registered as clusters on the first start. */
  clusterLabel?: string;
  /** For every datasource. */
  queryApiOnly?: boolean;
  /** A list of releases. Without it nothing is checked. */
  updateUrl?: URL;
  /** Seconds. */
  updateInterval?: number;
  /** An `oci://` reference or a path. */
  chart?: string;
  /** The Git repository in which Argo CD finds a chart that is a path. */
  chartRepository?: string;
  /** Of the chart that installed this replica. */
  chartVersion?: string;
  imageRegistry?: string;
}

export type Handlers = HandlersOf<FleetHub>;
