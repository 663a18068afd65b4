import type { TenantSettings } from '../domain/settings.ts';

/** What the flags in `modules/tenants/cli/agent-flags.ts` say. */
export interface TenantsConfig extends TenantSettings {
  chart: string;
  /** The program. */
  helm: string;
  /** Seconds until an unfinished Helm revision counts as abandoned. */
  stuckAfter: number;
  /** Whether the hub may send the fields that are for admins. */
  allowAdminFields: boolean;
}
