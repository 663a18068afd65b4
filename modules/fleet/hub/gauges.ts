import { describeClusters } from '../../../db/fleet/overview.ts';
import { ReadinessState } from '../../../generated/models.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { toSeconds } from '../../../platform/domain/time.ts';
import type { Family } from '../../../platform/hub/metrics/families.ts';
import type { FleetHub } from './context.ts';
import { assessClusters } from './readiness/readiness.ts';

export async function readinessFamilies({ db }: FleetHub): Promise<Family[]> {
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
export async function contactFamilies({ db }: FleetHub): Promise<Family[]> {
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
