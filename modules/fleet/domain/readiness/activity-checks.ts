// The two checks that follow from what the hub has stored. They are worked out on every read, and so are never behind.
import type { ReadinessCheck } from '../../../../generated/models.ts';
import { formatTime, MINUTE } from '../../../../platform/domain/time.ts';
import { advice, pass, problem, toChecks, type Finding } from './finding.ts';

/** Three pulls at the agent's default interval. */
export const CONNECTED_FOR = 3 * MINUTE;

export interface ClusterActivity {
  cluster: string;
  registeredAt: number;
  lastPullAt?: number;
  isConnected: boolean;
  hasRecommendation: boolean;
  lastRunAt?: number;
  lastRunError?: string;
}

export function activityChecks(activity: ClusterActivity): ReadinessCheck[] {
  const { registeredAt, lastPullAt = registeredAt, lastRunAt = registeredAt } = activity;
  return [
    ...toChecks({ 'agent.connected': checkConnection(activity) }, lastPullAt),
    ...toChecks({ 'metrics.recommendations': checkRecommendations(activity) }, lastRunAt),
  ];
}

function checkConnection({ cluster, lastPullAt, isConnected }: ClusterActivity): Finding {
  const limit = `${CONNECTED_FOR / MINUTE} minutes`;
  if (isConnected) return pass(`The agent has pulled its configuration in the last ${limit}.`);
  if (lastPullAt === undefined) {
    return problem(
      'No agent has pulled the configuration yet.',
      advice(
        `Run \`allot agent --hub-url URL --cluster ${cluster}\` with an agent token of this cluster in ` +
          `ALLOT_AGENT_TOKEN. \`allot clusters install ${cluster}\` prints how to install it there.`,
      ),
    );
  }
  return problem(
    `The agent last pulled its configuration at ${formatTime(lastPullAt)}, over ${limit} ago.`,
    advice(
      'See that the agent runs, with an --interval of 1m or less. Its log tells if it cannot reach the hub, or if ' +
        'its token was revoked or has expired.',
    ),
  );
}

function checkRecommendations({ cluster, hasRecommendation, lastRunAt, lastRunError }: ClusterActivity): Finding {
  if (hasRecommendation) return pass('The cluster has recommendations.');
  if (lastRunAt === undefined) return problem('The first recommender run has not ended yet.', advice('Wait for it.'));
  return problem(
    `There is no recommendation yet. ${lastRunError ?? ''}`.trim(),
    advice(
      `Make the checks of the metrics pass. The hub then tries again, or at once on POST /v1/admin/recompute?cluster=${cluster}.`,
    ),
  );
}
