// A DaemonSet's pods, by the size of their nodes.
import { groupBy } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Workload } from '../../../../platform/domain/workload.ts';
import type { Nodes } from './nodes.ts';
import { containersOf, type Pod } from './templates.ts';

export function describeNodeGroups(
  workload: Workload,
  pods: readonly Pod[],
  placements: ReadonlyMap<string, string>,
  { nodes, hasRestartPolicies }: { nodes: Nodes; hasRestartPolicies: boolean },
): Pick<Workload, 'nodeGroups' | 'groupsBy'> | undefined {
  if (!traitsOf(workload.kind).onEveryNode) return undefined;
  const pod = new Map(pods.map(({ key }) => [key, nodes.groups.get(placements.get(key) ?? '')]));
  const byGroup = groupBy(pods, ({ key }) => pod.get(key));
  const nodeGroups = [...byGroup].flatMap(([name, own]) => {
    const containers = containersOf(own, hasRestartPolicies);
    const now = own.flatMap(({ key }) => placements.get(key) ?? []);
    return name ? { name, containers, nodeRoom: nodes.roomFor({ ...workload, containers }, { ever: now, now }) } : [];
  });
  return nodeGroups.length > 1 ? { nodeGroups, groupsBy: { node: nodes.groups, pod } } : undefined;
}
