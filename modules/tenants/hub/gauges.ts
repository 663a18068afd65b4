import { countTenantsByPhase } from '../../../db/tenants/gauges.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import type { Hub } from '../../../platform/hub/hub.ts';
import type { Family } from '../../../platform/hub/metrics/families.ts';

export async function tenantFamilies({ db }: Hub): Promise<Family[]> {
  const counts = await countTenantsByPhase(db, EVERYTHING);
  return [
    {
      name: 'allot_tenants',
      help: 'Tenants by phase. One that its agent has not reported yet is Pending.',
      samples: counts.map(({ cluster, phase, count }) => ({ labels: { cluster, phase }, value: count })),
    },
  ];
}
