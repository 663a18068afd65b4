import type { LoadPricing } from '../../modules/rightsizing/cli/report/input.ts';
import type { CommandEntry } from '../../platform/cli/options.ts';

const loadPricing: LoadPricing = () => import('../../modules/cost/cli/node-prices.ts');

/** In the order of the help. */
export const COMMANDS: CommandEntry[] = [
  ...(await import('../../modules/identity/cli/commands.ts')).commands,
  ...(await import('../../modules/rightsizing/cli/commands.ts')).commands({ loadPricing }),
  ...(await import('../../modules/fleet/cli/commands.ts')).commands,
  ...(await import('../../modules/leases/cli/commands.ts')).commands,
  ...(await import('../../modules/tenants/cli/commands.ts')).commands,
  ...(await import('../../modules/cost/cli/commands.ts')).commands,
  ...(await import('../hub/commands.ts')).commands,
  ...(await import('../agent/commands.ts')).commands,
];
