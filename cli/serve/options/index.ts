import type { HubOptions } from '../../../services/hub.ts';
import { access } from './access.ts';
import { teams } from './teams.ts';
import { pricing } from './pricing.ts';
import { savings } from './savings.ts';
import { notifications } from './notifications.ts';
import { maintenance } from './maintenance.ts';
import { leases } from './leases.ts';
import { tenants } from './tenants.ts';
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
