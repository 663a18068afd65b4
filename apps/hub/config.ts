import type { Storage } from '../../db/open.ts';
import type { ListenerConfig } from '../../platform/hub/http/listener.ts';
import type { ModuleOptions } from './assembly.ts';

export interface HubConfig extends ListenerConfig {
  storage: Storage;
  /** Required with a database server. The embedded database generates one in its directory. */
  secretsKeyFile?: string;
  /** Start although the database holds secrets under another key. */
  acceptNewSecretsKey?: boolean;
  sample: boolean;
  outboundAllow: string[];
  publicUrl?: URL;
  /** Clusters, datasources, teams, agent tokens and channels to set up at start. */
  configFile?: string;
  /** Seconds. */
  auditRetention?: number;
  metricsTokenFile?: string;
  options: ModuleOptions;
}
