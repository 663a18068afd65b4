import type { ConnectionOptions } from '../adapters/prometheus/connection.ts';
import type { Storage } from '../db/database.ts';
import type { HubOptions } from '../services/hub.ts';

export interface HubConfig {
  storage: Storage;
  /** Required with a database server. The embedded database generates one in its directory. */
  secretsKeyFile?: string;
  listen: { host: string; port: number };
  /** PEM text. */
  tls?: { cert: string; key: string };
  prometheus?: ConnectionOptions;
  /** The label whose values are registered as clusters on the first start. */
  clusterLabel: string;
  sample: boolean;
  /** Seconds between scheduled recommender runs. */
  interval: number;
  outboundAllow: string[];
  adminToken?: string;
  publicUrl?: URL;
  /** Clusters, datasources, teams, agent tokens and channels to set up at start. */
  configFile?: string;
  options?: HubOptions;
}
