import type { ClusterRow } from '../../../../db/fleet/clusters.ts';
import type { PolicyContent } from '../../../../db/rightsizing/policy/policies.ts';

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
