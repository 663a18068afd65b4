import type { Db } from '../../../../db/database.ts';
import { listPolicyReports, type PolicyReport } from '../../../../db/fleet/agents.ts';
import { getCluster, type ClusterRow } from '../../../../db/fleet/clusters.ts';
import { listPolicies, type PolicyContent } from '../../../../db/rightsizing/policy/policies.ts';
import type { Subject } from '../../../../db/rightsizing/policy/subjects.ts';
import { Profile } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { getOrCreate, groupBy } from '../../../../platform/domain/collections.ts';
import { possibleExcluders, withAgentResolution, type Outcome } from '../../domain/policy/outcome.ts';
import { resolvePolicy, type PolicyCandidate, type Resolution } from '../../domain/policy/resolve.ts';
import { verdictOf } from '../../domain/policy/selector.ts';

/** Stored, or only drafted. */
export type HubPolicy = PolicyContent & { id?: string };

export type Resolved = Omit<Resolution, 'modes'> & Outcome;

export interface Resolver {
  /** Workloads that the policies cannot tell apart get the same object. */
  resolve(subject: Subject): Resolved;
  /** Whether an agent has shown the hub all the policies that were made in the cluster itself. */
  knowsClusterPolicies: boolean;
  /** Those that any layer but an annotation names. */
  profiles: Profile[];
  /** About the cluster as a whole. */
  warnings: string[];
}

export async function readResolver(db: Db, scope: Scope, name: string): Promise<Resolver> {
  const cluster = await getCluster(db, scope, name);
  const [report] = await listPolicyReports(db, scope, [name]);
  return resolverFor(cluster, report, await listPolicies(db, scope, { clusters: [name] }));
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

  const knowsClusterPolicies = report?.inventory.reportedAt !== undefined && fromGit.every(({ spec }) => spec);
  const known = new Map<string, Resolved>();
  const resolve = (subject: Subject): Resolved => {
    const policies = [...shared, ...candidatesFor(subject.id)];
    const word = knowsClusterPolicies ? undefined : subject.agentsWord;
    const verdicts = policies.map(({ spec }) => verdictOf(spec.selector, subject));
    const likeness = JSON.stringify([verdicts, byWorkload.has(subject.id) && subject.id, subject.annotations, word]);
    return getOrCreate(known, likeness, () => {
      const own = resolvePolicy(subject, policies, report);
      return {
        ...own,
        ...(word && withAgentResolution(own, word)),
        maxChangePercent: own.rules.maxChangePercent,
        mayBeExcludedBy: possibleExcluders(subject, own, policies, report),
      };
    });
  };
  const specs = [report?.defaults, ...[...written, ...fromGit].map(({ spec }) => spec)];
  const profiles = Profile.filter((profile) => specs.some((spec) => spec?.profile === profile));
  return { resolve, knowsClusterPolicies, profiles, warnings };
}

export function isMeantFor(cluster: Pick<ClusterRow, 'name'>, { clusters }: PolicyContent): boolean {
  return clusters.length === 0 || clusters.includes(cluster.name);
}

/** The hub's policies that a cluster's agent receives. */
export function policiesSentTo<Policy extends PolicyContent>(
  cluster: ClusterRow,
  policies: readonly Policy[],
): Policy[] {
  return cluster.policy_source === 'git' ? [] : policies.filter((policy) => isMeantFor(cluster, policy));
}
