import type { ClusterRow } from '../../db/clusters/clusters.ts';
import type { PolicyContent } from '../../db/policy/policies.ts';
import type { Subject } from '../../db/policy/subjects.ts';
import type { PolicyReport } from '../../db/sync/agents.ts';
import { groupBy } from '../../domain/collections.ts';
import { resolvePolicy, type PolicyCandidate, type Resolution } from '../../domain/policy/resolve.ts';
import { isMeantFor, policiesSentTo } from './placement.ts';

/** Stored, or only drafted. */
export type HubPolicy = PolicyContent & { id?: string };

export interface Resolver {
  resolve(subject: Subject): Resolution;
  /** About the cluster as a whole. */
  warnings: string[];
}

/** Resolves as the cluster's agent will once it has these policies, given what it last reported of the others. */
export function resolverFor(
  cluster: ClusterRow,
  report: PolicyReport | undefined,
  all: readonly HubPolicy[],
): Resolver {
  const fromGit = (report?.inventory.items ?? []).filter(({ source }) => source === 'git');
  const taken = new Set(fromGit.map(({ name }) => name));
  const sent = policiesSentTo(cluster, all);
  const written = sent.filter(({ name }) => !taken.has(name));

  // A cluster may have thousands of overrides, of which each workload needs to be shown only its own.
  const byWorkload = groupBy(written, ({ workloadId }) => workloadId);
  const candidatesFor = (workloadId?: string): PolicyCandidate[] =>
    (byWorkload.get(workloadId) ?? []).map(({ id, name, type, spec }) => ({ id, name, type, spec, origin: 'hub' }));
  const shared = [
    ...candidatesFor(),
    ...fromGit.flatMap(({ name, spec }): PolicyCandidate[] => (spec ? [{ name, spec, origin: 'git' }] : [])),
  ];

  const warnings = sent
    .filter(({ name }) => taken.has(name))
    .map(({ name }) => `${cluster.name} has its own policy named ${name}, so the hub's is not written there.`);
  if (cluster.policy_source === 'git' && all.some((policy) => isMeantFor(cluster, policy))) {
    warnings.push(`${cluster.name} takes its policies from Git, so the hub's policies and overrides do not reach it.`);
  }
  return { resolve: (subject) => resolvePolicy(subject, [...shared, ...candidatesFor(subject.id)], report), warnings };
}
