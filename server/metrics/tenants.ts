import { listTenants } from '../../db/tenants/tenants.ts';
import { EVERYTHING } from '../../domain/access/caller.ts';
import type { Hub } from '../../services/hub.ts';
import type { Family } from './families.ts';

export async function tenantFamilies({ db }: Hub): Promise<Family[]> {
  const tenants = await listTenants(db, EVERYTHING, {});
  return [
    {
      name: 'allot_tenants',
      help: 'Tenants by phase. One that its agent has not reported yet is Pending.',
      // Samples with the same labels are added up.
      samples: tenants.map(({ cluster, observed }) => ({
        labels: { cluster, phase: observed?.status.phase ?? 'Pending' },
        value: 1,
      })),
    },
  ];
}
