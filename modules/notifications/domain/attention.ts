import type { ClusterInfo } from '../../../generated/models.ts';
import type { AttentionReason, Digest } from './message.ts';

export function clustersNeedingAttention(clusters: readonly ClusterInfo[]): Digest['attention'] {
  return clusters.flatMap(({ name, agentStatus, readiness, paused }) => {
    const reasons: AttentionReason[] = [];
    if (agentStatus !== 'connected') reasons.push('agent_silent');
    if (readiness?.state !== 'AutomationReady') reasons.push('not_automation_ready');
    if (paused) reasons.push('paused');
    return reasons.length > 0 ? [{ cluster: name, reasons }] : [];
  });
}
