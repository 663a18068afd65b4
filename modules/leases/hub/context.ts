import type { Address } from '../../../platform/cli/arguments.ts';
import { DAY } from '../../../platform/domain/time.ts';
import type { HandlersOf } from '../../../platform/hub/handler.ts';
import type { Platform } from '../../../platform/hub/platform.ts';
import type { IdentityHub } from '../../identity/hub/context.ts';
import { DEFAULT_LEASE_SETTINGS, type LeaseSettings } from '../domain/settings.ts';
import type { Labs } from './labs.ts';
import type { Watchers } from './watchers.ts';

/** What one replica holds in memory does not have to survive. */
export interface LeasesHub extends Platform {
  identity: IdentityHub;
  options: LeasesOptions;
  labs: Labs;
  watchers: Watchers;
  /** The exporters' Status streams that end here. */
  streams: Set<string>;
  /** One entry for each tunnel that is open here, or has closed since activity was last stored. */
  uses: Set<{ namespace: string; name: string; uid: string; isOver: boolean }>;
  /** Where `jmp` reaches the hub, as `host:port`, and the PEM that it must trust there. Absent while gRPC is off. */
  grpc?: { endpoint: string; ca?: string };
  /** The port that gRPC listens on, which may differ from the endpoint's. */
  grpcPort?: number;
}

export interface LeasesOptions extends Partial<LeaseSettings> {
  /** Seconds for which an ended lease is listed. */
  history?: number;
  /** Without it there is no gRPC listener. */
  grpc?: GrpcConfig;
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

export interface CertificateFiles {
  certFile: string;
  keyFile: string;
  /** What signed it, for config files. */
  caFile?: string;
}

export const DEFAULT_HISTORY = 30 * DAY;

export function settingsOf(options: LeasesOptions = {}): LeaseSettings {
  const { maxWait, idleTimeout, exporterGrace, preemptNotice } = DEFAULT_LEASE_SETTINGS;
  return {
    maxWait: options.maxWait ?? maxWait,
    idleTimeout: options.idleTimeout ?? idleTimeout,
    exporterGrace: options.exporterGrace ?? exporterGrace,
    preemptNotice: options.preemptNotice ?? preemptNotice,
  };
}

export type Handlers = HandlersOf<LeasesHub>;
