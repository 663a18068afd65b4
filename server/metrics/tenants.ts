import { countTenantsByPhase } from '../../db/tenants/gauges.ts';
import { EVERYTHING } from '../../domain/access/caller.ts';
import type { Hub } from '../../services/hub.ts';
import type { Family } from './families.ts';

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
