import type { ConnectionOptions } from '../../platform/adapters/prometheus/connection.ts';
import type { Storage } from '../../db/open.ts';
import type { HubOptions } from '../../platform/hub/hub.ts';

export interface Address {
  host: string;
  port: number;
}

export interface CertificateFiles {
  certFile: string;
  keyFile: string;
  /** What signed it, for config files. */
  caFile?: string;
}

export interface GrpcConfig {
  listen: Address;
  /** Take a free port when that one is in use. */
  mayMove?: boolean;
  /** Where `jmp` reaches the hub. */
  advertise?: Address;
  /** Where the other replicas reach this one. */
  peerAddress?: Address;
  /** Without it the hub generates one. */
  certificate?: CertificateFiles;
  /** Seconds that open tunnels get at shutdown. Without it they get none. */
  drain?: number;
}

export interface HubConfig {
  storage: Storage;
  /** Required with a database server. The embedded database generates one in its directory. */
  secretsKeyFile?: string;
  /** Start although the database holds secrets under another key. */
  acceptNewSecretsKey?: boolean;
  listen: Address;
  /** PEM text. */
  tls?: { cert: string; key: string };
  /** Without it there is no gRPC listener. */
  grpc?: GrpcConfig;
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
