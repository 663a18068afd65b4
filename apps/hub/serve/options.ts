import type { HubOptions } from '../../../platform/hub/hub.ts';
import { access } from '../../../modules/identity/cli/hub-flags.ts';
import { teams } from '../../../modules/identity/cli/team-flags.ts';
import { pricing } from '../../../modules/cost/cli/hub-flags.ts';
import { savings } from './metrics.ts';
import { notifications } from '../../../modules/notifications/cli/hub-flags.ts';
import { maintenance } from '../../../modules/fleet/cli/hub-flags.ts';
import { leases } from '../../../modules/leases/cli/hub-flags.ts';
import { tenants } from '../../../modules/tenants/cli/hub-flags.ts';
import { retention } from './retention.ts';

export const GROUPS = [access, teams, pricing, savings, notifications, maintenance, leases, tenants, retention];

export type GroupFlags = Parameters<typeof access.read>[0] &
  Parameters<typeof teams.read>[0] &
  Parameters<typeof pricing.read>[0] &
  Parameters<typeof savings.read>[0] &
  Parameters<typeof notifications.read>[0] &
  Parameters<typeof maintenance.read>[0] &
  Parameters<typeof leases.read>[0] &
  Parameters<typeof tenants.read>[0] &
  Parameters<typeof retention.read>[0];

export async function readOptions(flags: GroupFlags, environment: NodeJS.ProcessEnv): Promise<HubOptions> {
  return {
    access: await access.read(flags, environment),
    teams: await teams.read(flags, environment),
    pricing: await pricing.read(flags, environment),
    savings: await savings.read(flags, environment),
    notifications: await notifications.read(flags, environment),
    maintenance: await maintenance.read(flags, environment),
    leases: await leases.read(flags, environment),
    tenants: await tenants.read(flags, environment),
    retention: await retention.read(flags, environment),
  };
}
