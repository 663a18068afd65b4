import { countTenantsByPhase } from '../../../db/tenants/gauges.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import type { Family } from '../../../platform/hub/metrics/families.ts';
import type { TenantsHub } from './context.ts';

export async function tenantFamilies({ db }: TenantsHub): Promise<Family[]> {
  const counts = await countTenantsByPhase(db, EVERYTHING);
  return [
    {
      name: 'allot_tenants',
      help: 'Tenants by phase. One that its agent has not reported yet is Pending.',
      samples: counts.map(({ cluster, phase, count }) => ({ labels: { cluster, phase }, value: count })),
    },
  ];
}
