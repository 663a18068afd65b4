import type { TenantSettings } from '../../../domain/tenants/settings.ts';

/** What the flags in `cli/agent/options/tenants.ts` say. */
export interface TenantsConfig extends TenantSettings {
  chart: string;
  /** The program. */
  helm: string;
  /** Seconds until an unfinished Helm revision counts as abandoned. */
  stuckAfter: number;
  /** Whether the hub may send the fields that are for admins. */
  allowAdminFields: boolean;
}
