import type { HandlersOf } from '../../../platform/hub/handler.ts';
import type { Platform } from '../../../platform/hub/platform.ts';
import type { FleetHub } from '../../fleet/hub/context.ts';
import type { IdentityHub } from '../../identity/hub/context.ts';

export interface TenantsHub extends Platform {
  identity: IdentityHub;
  fleet: FleetHub;
  options: TenantsOptions;
}

export interface TenantsOptions {
  /** Seconds before a tenant's expiry at which a warning is sent. */
  expiryWarning?: number;
  /** Seconds. How far ahead anyone but an admin may put a tenant's expiry. */
  maxLifetime?: number;
}

export type Handlers = HandlersOf<TenantsHub>;
