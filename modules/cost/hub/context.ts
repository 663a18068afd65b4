import type { HandlersOf } from '../../../platform/hub/handler.ts';
import type { Platform } from '../../../platform/hub/platform.ts';
import type { FleetHub } from '../../fleet/hub/context.ts';
import type { IdentityHub } from '../../identity/hub/context.ts';
import type { RightsizingHub } from '../../rightsizing/hub/context.ts';

export interface CostHub extends Platform {
  identity: IdentityHub;
  fleet: FleetHub;
  rightsizing: RightsizingHub;
  options: CostOptions;
}

export interface CostOptions {
  /** The path of a static price file. It is read again at every refresh. */
  priceFile?: string;
  /** Whether AWS is asked for on-demand and spot prices. */
  aws?: boolean;
  /** Replaces the address of every AWS service. */
  awsEndpoint?: string;
  /** A Cost and Usage Report: a folder, a file or `s3://bucket/prefix`. */
  cur?: string;
  /** Seconds for which its rates serve while it cannot be read. */
  curMaxAge?: number;
  /** How many workloads have series of their own on /metrics. With 0, none has. */
  metricsWorkloads?: number;
}

export type Handlers = HandlersOf<CostHub>;
