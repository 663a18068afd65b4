import type { Logger } from 'pino';
import type { Destinations } from '../adapters/outbound/destinations.ts';
import type { Db } from '../../db/database.ts';
import type { Hints } from '../../db/hints.ts';
import type { AccessOptions } from '../../modules/identity/hub/options.ts';
import type { Datasources } from '../../modules/fleet/hub/datasources/sources.ts';
import type { TeamsOptions } from '../../modules/identity/hub/teams/options.ts';
import type { PricingOptions } from '../../modules/cost/hub/pricing/options.ts';
import type { SavingsOptions } from '../../modules/cost/hub/savings/options.ts';
import type { NotificationsOptions } from '../../modules/notifications/hub/options.ts';
import type { MaintenanceOptions } from '../../modules/fleet/hub/maintenance/options.ts';
import type { LeasesOptions } from '../../modules/leases/hub/options.ts';
import type { TenantsOptions } from '../../modules/tenants/hub/options.ts';
import type { RetentionOptions } from './retention.ts';
import type { Secrets } from './secrets.ts';

/** How each area was configured. What is left out has its default. */
export interface HubOptions {
  access?: AccessOptions;
  teams?: TeamsOptions;
  pricing?: PricingOptions;
  savings?: SavingsOptions;
  notifications?: NotificationsOptions;
  maintenance?: MaintenanceOptions;
  leases?: LeasesOptions;
  tenants?: TenantsOptions;
  retention?: RetentionOptions;
}

/** What handlers, services and background work share. */
export interface Hub {
  db: Db;
  hints: Hints;
  /** Aborted when shutdown begins. */
  stopping: AbortSignal;
  datasources: Datasources;
  secrets: Secrets;
  /** Where a URL from a user may lead. */
  destinations: Destinations;
  options: HubOptions;
  log: Logger;
  version: string;
  /** Where people reach the hub, without a final slash: `--public-url`, or else the listener's address. */
  url: string;
  /** Whether `url` was given, and so also holds on other machines. */
  hasPublicUrl: boolean;
  /** Where `jmp` reaches the hub, as `host:port`, and the PEM that it must trust there. Absent while gRPC is off. */
  grpc?: { endpoint: string; ca?: string };
  /** Signs page tokens. The same on every replica. */
  pageKey: Buffer;
  /** Started with `--sample`: whatever is registered belongs to the sample. */
  sample: boolean;
  /** A hint that a run is due. The queue itself is in the database, so losing a hint only delays the run. */
  wakeRecommender(): void;
  /** The same hint for the other jobs, after a transaction that called `makeJobDue`. */
  wakeJobs(): void;
}
