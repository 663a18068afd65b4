import type { AgentRow } from '../../db/sync/agents.ts';
import { summarizeReadiness, type CheckResult } from '../../domain/readiness/summary.ts';
import type { ReadinessSummary } from '../../generated/models.ts';

/** Of its own checks the hub answers `agent.connected` only, so no cluster gets beyond `AgentConnected`. */
export function readinessOf(agent: AgentRow | undefined): ReadinessSummary {
  const hub: CheckResult[] = agent?.last_config_pull_at
    ? [
        {
          id: 'agent.connected',
          status: agent.connected ? 'pass' : 'fail',
          checkedAt: agent.last_config_pull_at.toISOString(),
        },
      ]
    : [];
  return summarizeReadiness({ hub, agent: agent?.checks ?? [] });
}
