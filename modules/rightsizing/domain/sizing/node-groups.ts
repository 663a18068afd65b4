// A DaemonSet whose use follows the size of the node is sized once for each group of nodes, as if that were a workload.
import { ResourceName, type NodeGroupRecommendation, type ResourceTotals } from '../../../../generated/models.ts';
import { maxBy, sumOf } from '../../../../platform/domain/collections.ts';
import { compareNodeGroups } from '../../../../platform/domain/kubernetes/node-groups.ts';
import { isNear } from '../../../../platform/domain/kubernetes/sizes.ts';
import { MIB, parseQuantity } from '../../../../platform/domain/quantity.ts';
import { amountsOf, type Container, type Workload } from '../../../../platform/domain/workload.ts';
import { recommend, withoutExplanations, type Advice, type RecommendOptions } from './recommend.ts';
import { addSavings } from './savings.ts';
import type { ContainerUsage, WorkloadUsage } from './usage-source.ts';

/** How much more a pod must need on the largest nodes than on the smallest. */
const MARKED = { times: 1.5, cpu: 50, memory: 64 * MIB };

type Group = NonNullable<Workload['nodeGroups']>[number];
type SizedGroup = Group & Advice;

/** As `recommend`, with the advice for each node group where that is called for. */
export function recommendByNodeGroup(
  workload: Workload,
  usage: WorkloadUsage,
  options: RecommendOptions,
): Advice | undefined {
  const groups = (workload.nodeGroups ?? [])
    .toSorted((a, b) => compareNodeGroups(a.name, b.name))
    .flatMap((group) => {
      const own = usageIn(usage, group);
      const { containers, nodeRoom } = group;
      const advice = own && recommend({ ...workload, containers, nodeRoom, gpu: undefined }, own, options);
      return advice ? { ...group, ...advice } : [];
    });
  // A pod that is starting with a boost also differs from the others.
  const isApplied =
    groups.length > 1 && requestsDiffer(groups) && !workload.containers.some(({ isBoosted }) => isBoosted);
  if (!isApplied && !followsNodeSize(groups)) return recommend(workload, usage, options);

  // The largest values that any pod has may not fit the other nodes, so a manifest's are planned from the smallest.
  const forManifest = {
    ...workload,
    containers: workload.containers.map((one) => smallestOf(one, groups)),
    nodeRoom: leastRoom(workload, groups),
  };
  const whole = recommend(forManifest, usage, options);
  if (!whole) return undefined;
  const advice = isApplied ? withSumsOf(groups, whole) : whole;
  return { ...advice, recommendation: { ...advice.recommendation, nodeGroups: groups.map(describe) } };
}

/** Kills and past limits are known only for the workload as a whole, and so count in each group. */
function usageIn(usage: WorkloadUsage, { name }: Group): WorkloadUsage | undefined {
  const measured = usage.nodeGroups?.get(name);
  const ofContainer = ([container, shared]: [string, ContainerUsage]): [string, ContainerUsage] => {
    const { cpu, memory, throttling } = measured?.get(container) ?? {};
    return [container, { ...shared, cpu, memory, throttling }];
  };
  return measured && { containers: new Map([...usage.containers].map(ofContainer)) };
}

function followsNodeSize(groups: readonly SizedGroup[]): boolean {
  return ResourceName.some((resource) => {
    const [smallest = 0, largest = 0] = [groups[0], groups.at(-1)].map((group) =>
      sumOf(
        group?.recommendation.containers ?? [],
        ({ demand }) => parseQuantity(demand?.[resource]?.request ?? '', resource) ?? 0,
      ),
    );
    return smallest > 0 && largest >= Math.max(smallest * MARKED.times, smallest + MARKED[resource]);
  });
}

/** Groups that have values of their own stay apart, or usage near the threshold would part and join them by turns. */
function requestsDiffer(groups: readonly Group[]): boolean {
  return ResourceName.some((resource) => {
    const totals = groups.map(({ containers }) => sumOf(containers, ({ requests }) => requests[resource] ?? 0));
    return Math.max(...totals) > 0 && !isNear(Math.min(...totals), Math.max(...totals));
  });
}

function smallestOf(container: Container, groups: readonly Group[]): Container {
  const alike = groups.flatMap(({ containers }) => containers.filter(({ name }) => name === container.name));
  const least = (resource: ResourceName): Container =>
    maxBy(alike, ({ requests }) => -(requests[resource] ?? 0)) ?? container;
  return {
    ...container,
    requests: amountsOf((resource) => least(resource).requests[resource]),
    limits: amountsOf((resource) => least(resource).limits[resource]),
  };
}

function leastRoom({ nodeRoom }: Workload, groups: readonly Group[]): Workload['nodeRoom'] {
  const least = (resource: ResourceName): number | undefined => {
    const amounts = [nodeRoom, ...groups.map((group) => group.nodeRoom)].flatMap(
      (room) => room?.requests[resource] ?? [],
    );
    return amounts.length > 0 ? Math.min(...amounts) : undefined;
  };
  return nodeRoom && { ...nodeRoom, requests: amountsOf(least) };
}

/** Once the groups have their own values, what is left to save is theirs. */
function withSumsOf(groups: readonly SizedGroup[], { recommendation }: Advice): Advice {
  const ofGroups = groups.flatMap((group) => group.recommendation.containers);
  const containers = recommendation.containers.map((container) => ({
    ...container,
    monthlySavingsUSD: addSavings(
      ofGroups.flatMap((one) => (one.name === container.name ? (one.monthlySavingsUSD ?? []) : [])),
    ),
  }));
  const totalsOf = (resource: ResourceName): ResourceTotals => {
    const sum = (field: keyof ResourceTotals): number => sumOf(groups, ({ totals }) => totals[resource][field]);
    return { requested: sum('requested'), recommended: sum('recommended'), used: sum('used') };
  };
  const monthlySavingsUSD = addSavings(containers.map((container) => container.monthlySavingsUSD));
  return {
    recommendation: { ...recommendation, containers, monthlySavingsUSD },
    totals: { cpu: totalsOf('cpu'), memory: totalsOf('memory') },
  };
}

function describe({ name, recommendation }: SizedGroup): NodeGroupRecommendation {
  const { averageReplicas, containers, confidence, riskFlags, monthlySavingsUSD, dataCoverage } =
    withoutExplanations(recommendation);
  return { name, averageReplicas, containers, confidence, riskFlags, monthlySavingsUSD, dataCoverage };
}
