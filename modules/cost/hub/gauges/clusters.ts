// The series that name a cluster and no workload.
import { describeClusters } from '../../../../db/fleet/overview.ts';
import { totalsBy } from '../../../../db/rightsizing/workload-totals.ts';
import { listActionCounts } from '../../../../db/cost/savings/gauges.ts';
import { listStandings } from '../../../../db/cost/savings/realized.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { compareText, sumOf } from '../../../../platform/domain/collections.ts';
import { toSeconds } from '../../../../platform/domain/time.ts';
import { ReadinessState } from '../../../../generated/models.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';
import { assessClusters } from '../../../fleet/hub/readiness/readiness.ts';
import { byResource, type Family } from '../../../../platform/hub/metrics/families.ts';
import { mostWorkloadsShown } from './workloads.ts';

export async function readinessFamilies({ db }: Hub): Promise<Family[]> {
  const clusters = [...(await assessClusters(db, EVERYTHING))];
  return [
    {
      name: 'kerf_cluster_readiness',
      help: '1 while a readiness check passes, and 0 while it warns, fails or has no result.',
      samples: clusters.flatMap(([cluster, { checks }]) =>
        checks.map(({ id, severity, status }) => ({
          labels: { cluster, check: id, severity },
          value: Number(status === 'pass'),
        })),
      ),
    },
    {
      name: 'kerf_cluster_readiness_state',
      help: '1 for the state that the cluster is in, and 0 for the others.',
      samples: clusters.flatMap(([cluster, assessment]) =>
        ReadinessState.map((state) => ({ labels: { cluster, state }, value: Number(state === assessment.state) })),
      ),
    },
  ];
}

/** Whether the hub hears from each cluster's agent, and can read its metrics. */
export async function contactFamilies({ db }: Hub): Promise<Family[]> {
  const clusters = await describeClusters(db, EVERYTHING);
  return [
    {
      name: 'allot_cluster_agent_last_seen_timestamp_seconds',
      help: "When the cluster's agent last reported. Absent if it never has.",
      samples: clusters.flatMap(({ name, lastHeartbeatAt }) =>
        lastHeartbeatAt ? { labels: { cluster: name }, value: toSeconds(new Date(lastHeartbeatAt)) } : [],
      ),
    },
    {
      name: 'allot_cluster_last_run_succeeded',
      help: "1 if the cluster's latest recommender run stored its results, and 0 if it failed.",
      samples: clusters.flatMap(({ name, lastRun }) =>
        lastRun ? { labels: { cluster: name }, value: Number(lastRun.succeeded) } : [],
      ),
    },
  ];
}

/** Over all workloads, also those without series of their own. */
export async function totalFamilies(hub: Hub): Promise<Family[]> {
  const { db } = hub;
  const estimates = [...(await totalsBy(db, EVERYTHING, 'cluster'))];
  const realized = (await listStandings(db, EVERYTHING, {})).sort((a, b) => compareText(a.cluster, b.cluster));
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
