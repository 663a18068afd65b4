import type { TokenRole, UserRole } from '../../../../generated/models.ts';

export const USER_RIGHTS: Record<UserRole, string> = {
  viewer: 'Reads.',
  operator: 'Reads, overrides and approves workloads, and pauses automation.',
  admin: 'May do everything, such as managing policies, settings, clusters, tokens and users.',
};

export const TOKEN_RIGHTS: Record<TokenRole, string> = {
  ui: 'Only reads, across the whole fleet.',
  agent: "Acts as one cluster's agent.",
  coordination: 'Reaches the coordination Leases of one namespace.',
  pricing: 'For a price exporter. It can read every series of every datasource.',
  metrics: 'For Prometheus. It reads /metrics and nothing else.',
  admin: 'May do everything.',
};
