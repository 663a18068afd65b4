// How a cluster's condition looks, wherever it appears.
import type { ReactNode } from 'react';
import type { ClusterInfo, ReadinessState, ReadinessSummary } from '../../../../generated/models.ts';
import { Badge, format, type Tone } from '../../../kit/index.ts';

export const STATE_NAMES: Record<ReadinessState, string> = {
  Registered: 'Registered',
  AgentConnected: 'Agent connected',
  MetricsOK: 'Metrics complete',
  ReadyAudit: 'Ready to advise',
  AutomationReady: 'Ready to automate',
};

const STATE_TONES: Record<ReadinessState, Tone> = {
  Registered: 'neutral',
  AgentConnected: 'warn',
  MetricsOK: 'warn',
  ReadyAudit: 'info',
  AutomationReady: 'good',
};

const AGENT_STATES: Record<ClusterInfo['agentStatus'], [string, Tone]> = {
  connected: ['Connected', 'good'],
  stale: ['Silent', 'bad'],
  never: ['No agent', 'neutral'],
};

export function ReadinessBadge({ state }: { state: ReadinessState }): ReactNode {
  return <Badge tone={STATE_TONES[state]}>{STATE_NAMES[state]}</Badge>;
}

export function describeFaults({ blocking, warnings }: Pick<ReadinessSummary, 'blocking' | 'warnings'>): string {
  const parts = [blocking > 0 && `${blocking} blocking`, warnings > 0 && format.count(warnings, 'warning')];
  return parts.filter(Boolean).join(', ');
}

export function AgentBadge({ status }: { status: ClusterInfo['agentStatus'] }): ReactNode {
  const [text, tone] = AGENT_STATES[status];
  return <Badge tone={tone}>{text}</Badge>;
}

export function ClusterBadges({ environment, paused }: Pick<ClusterInfo, 'environment' | 'paused'>): ReactNode {
  return (
    <span className="badges">
      {environment && <Badge tone={environment === 'prod' ? 'info' : 'neutral'}>{environment}</Badge>}
      {paused && <Badge tone="warn">paused</Badge>}
    </span>
  );
}
