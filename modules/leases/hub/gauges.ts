import { countLabs } from '../../../db/leases/gauges.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import type { Family, Sample } from '../../../platform/hub/metrics/families.ts';
import type { LeasesHub } from './context.ts';

export async function leaseFamilies({ db }: LeasesHub): Promise<Family[]> {
  const labs = await countLabs(db, EVERYTHING);
  return [
    {
      name: 'allot_exporters',
      help: 'Exporters, each under the first state that fits: disabled, offline, leased, set_aside or free.',
      samples: labs.flatMap(({ namespace, exporters }) => byState(namespace, exporters)),
    },
    {
      name: 'allot_leases',
      help: 'Device leases that have not ended: held, waiting, or scheduled for later.',
      samples: labs.flatMap(({ namespace, leases }) => byState(namespace, leases)),
    },
    {
      name: 'allot_lease_longest_wait_seconds',
      help: 'How long the longest waiting lease has waited, or 0.',
      samples: labs.map(({ namespace, longestWait }) => ({ labels: { namespace }, value: longestWait })),
    },
  ];
}

function byState(namespace: string, counts: Record<string, number>): Sample[] {
  return Object.entries(counts).map(([state, value]) => ({ labels: { namespace, state }, value }));
}
