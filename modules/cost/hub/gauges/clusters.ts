// The series that name a cluster and no workload.
import { listActionCounts } from '../../../../db/cost/savings/gauges.ts';
import { listClusterTotals } from '../../../../db/cost/savings/realized.ts';
import { totalsBy } from '../../../../db/rightsizing/workload-totals.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { compareText, sumOf } from '../../../../platform/domain/collections.ts';
import { byResource, type Family } from '../../../../platform/hub/metrics/families.ts';
import type { CostHub } from '../context.ts';
import { mostWorkloadsShown } from './workloads.ts';

/** Over all workloads, also those without series of their own. */
export async function totalFamilies(hub: CostHub): Promise<Family[]> {
  const { db } = hub;
  const estimates = [...(await totalsBy(db, EVERYTHING, 'cluster'))];
  const realized = (await listClusterTotals(db, EVERYTHING, {})).sort((a, b) => compareText(a.cluster, b.cluster));
  const actions = await listActionCounts(db, EVERYTHING);
  return [
    {
      name: 'allot_cluster_monthly_savings_usd',
      help: 'What applying every recommendation would save in a month, less the needed increases.',
      samples: estimates.flatMap(([cluster, totals]) => byResource(totals.monthlySavingsUSD, { cluster })),
    },
    {
      name: 'allot_cluster_monthly_gross_savings_usd',
      help: 'What the advised decreases would save in a month.',
      samples: estimates.flatMap(([cluster, totals]) => byResource(totals.monthlySplitUSD.savings, { cluster })),
    },
    {
      name: 'allot_cluster_monthly_increases_usd',
      help: 'What the needed increases would cost in a month.',
      samples: estimates.flatMap(([cluster, totals]) => byResource(totals.monthlySplitUSD.increases, { cluster })),
    },
    {
      name: 'allot_cluster_realized_savings_usd',
      help: 'What applied changes have saved so far, on deleted workloads too.',
      samples: realized.flatMap(({ cluster, cpuUSD: cpu, memoryUSD: memory }) =>
        byResource({ cpu, memory }, { cluster }),
      ),
    },
    {
      name: 'allot_cluster_realized_through_timestamp_seconds',
      help: 'Realized savings are computed up to here.',
      samples: realized.flatMap(({ cluster, isLive, dueFrom }) =>
        isLive ? { labels: { cluster }, value: dueFrom } : [],
      ),
    },
    {
      name: 'allot_cluster_actions_total',
      help: "The agent's events.",
      samples: actions.map(({ cluster, type, strategy, resource, reason, count }) => ({
        labels: { cluster, type, strategy, resource, reason },
        value: count,
      })),
    },
    {
      name: 'allot_metrics_workloads_omitted',
      help: 'Workloads that have no series of their own, because of --metrics-workloads.',
      samples: [
        { labels: {}, value: Math.max(0, sumOf(estimates, ([, one]) => one.workloads) - mostWorkloadsShown(hub)) },
      ],
    },
  ];
}
