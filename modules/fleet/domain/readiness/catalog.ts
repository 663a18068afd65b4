import type { ReadinessCheck, ReadinessState } from '../../../../generated/models.ts';

type Row = readonly [
  id: `${ReadinessCheck['category']}.${string}`,
  source: ReadinessCheck['source'],
  severity: ReadinessCheck['severity'],
  gates?: ReadinessState,
];

const ROWS = [
  ['agent.connected', 'hub', 'blocking', 'AgentConnected'],
  ['agent.version', 'agent', 'blocking', 'AgentConnected'],
  ['agent.crds', 'agent', 'blocking', 'AgentConnected'],
  ['agent.clock-skew', 'agent', 'warning'],
  ['datasource.reachable', 'hub', 'blocking', 'MetricsOK'],
  ['metrics.cluster-label', 'hub', 'blocking', 'MetricsOK'],
  ['metrics.cadvisor', 'hub', 'blocking', 'MetricsOK'],
  ['metrics.ksm-owners', 'hub', 'blocking', 'MetricsOK'],
  ['metrics.ksm-resources', 'hub', 'blocking', 'MetricsOK'],
  ['metrics.freshness', 'hub', 'blocking', 'MetricsOK'],
  ['metrics.owner-join', 'hub', 'warning'],
  ['metrics.scrape-interval', 'hub', 'warning'],
  ['metrics.history', 'hub', 'warning'],
  ['metrics.throttling', 'hub', 'warning'],
  ['metrics.restarts-oom', 'hub', 'warning'],
  ['metrics.hpa', 'hub', 'warning'],
  ['metrics.node-labels', 'hub', 'warning'],
  ['metrics.node-allocatable', 'hub', 'warning'],
  ['metrics.dcgm', 'hub', 'warning'],
  ['pricing.coverage', 'hub', 'warning'],
  ['metrics.recommendations', 'hub', 'blocking', 'ReadyAudit'],
  ['rbac.read', 'agent', 'blocking', 'AgentConnected'],
  ['rbac.resize', 'agent', 'blocking', 'AutomationReady'],
  ['rbac.rollout', 'agent', 'blocking', 'AutomationReady'],
  ['rbac.hpa', 'agent', 'blocking', 'AutomationReady'],
  ['rbac.evict', 'agent', 'blocking', 'AutomationReady'],
  ['rbac.policies', 'agent', 'blocking', 'AutomationReady'],
  ['rbac.events', 'agent', 'blocking', 'AutomationReady'],
  ['apply.in-place-resize', 'agent', 'warning'],
  ['webhook.healthy', 'agent', 'warning'],
  ['webhook.cert-manager', 'agent', 'info'],
  ['nodes.in-place-memory', 'agent', 'info'],
  ['integration.argocd', 'agent', 'warning'],
  ['policy.namespace-coverage', 'agent', 'info'],
] as const satisfies readonly Row[];

export type CheckId = (typeof ROWS)[number][0];
export type AgentCheckId = Extract<(typeof ROWS)[number], readonly [string, 'agent', ...unknown[]]>[0];
export type HubCheckId = Exclude<CheckId, AgentCheckId>;

export interface CheckDefinition extends Pick<ReadinessCheck, 'category' | 'severity' | 'source' | 'gates'> {
  id: CheckId;
}

/** Every readiness check, in the order in which they are shown. A blocking one gates a state. */
export const CHECKS: readonly CheckDefinition[] = ROWS.map(([id, source, severity, gates]) => ({
  id,
  category: id.slice(0, id.indexOf('.')) as ReadinessCheck['category'],
  severity,
  source,
  gates,
}));
