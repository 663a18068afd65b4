// The node estimate: what a cluster's pods would fill if every recommendation were applied.
import type {
  CapacityAmounts,
  CapacityNode,
  CapacityNodePool,
  CapacityPoolEstimate,
  CapacityReport,
  CapacityTotals,
  ClusterCapacity,
  NodeEstimate,
} from '../../../../generated/models.ts';
import { groupBy, sumOf, unique } from '../../../../platform/domain/collections.ts';
import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { cents, HOURS_PER_MONTH } from '../../../rightsizing/domain/sizing/savings.ts';
import { amountsIn, sumSizes, type Size } from './amounts.ts';
import { findBlockers, type PoolNeed } from './consolidation.ts';
import { daemonSetOverhead, demandOf, podsToPlace, totalOf, type Demand, type RecommendedRequests } from './demand.ts';
import { instanceTypesOf, PriceList, type InstanceType, type Prices } from './instance-types.ts';
import { place } from './placement.ts';

const MOST_BLOCKERS = 200;

type Estimated = Omit<ClusterCapacity, 'cluster' | 'reportedAt'>;

export interface EstimateInputs {
  cluster: string;
  recommended: RecommendedRequests;
  prices: Prices;
  methodURL: string;
}

export const UNREPORTED: Estimated = { autoscalers: [], totals: totalsOf([], []), pools: [], blockers: [] };

export function estimateCapacity(report: CapacityReport, inputs: EstimateInputs): Estimated {
  const demands = report.podGroups.map((group) => demandOf(group, inputs.recommended));
  const declared = new Map(report.nodePools.map((pool) => [pool.name, pool]));
  const nodesIn = groupBy(report.nodes, ({ nodePool = '' }) => nodePool);
  const demandsIn = groupBy(demands, ({ group }) => group.nodePool);
  const prices = new PriceList(inputs.prices);
  const results = unique([...declared.keys(), ...nodesIn.keys(), ...demandsIn.keys()])
    .sort()
    .map((name) => {
      const pool = declared.get(name) ?? { name, autoscaler: 'none' };
      return estimatePool(pool, nodesIn.get(name) ?? [], demandsIn.get(name) ?? [], prices);
    });

  const pools = results.map(({ estimate }) => estimate);
  const blockers = findBlockers(inputs.cluster, report, results);
  return {
    observedAt: report.observedAt,
    autoscalers: report.autoscalers ?? [],
    totals: totalsOf(report.nodes, demands),
    estimate: report.nodes.length > 0 ? summarize(pools, demands, inputs.methodURL) : undefined,
    pools,
    blockers: blockers.slice(0, MOST_BLOCKERS),
    blockersOmitted: blockers.length > MOST_BLOCKERS ? blockers.length - MOST_BLOCKERS : undefined,
    truncated: report.truncated,
  };
}

function estimatePool(
  pool: CapacityNodePool,
  nodes: readonly CapacityNode[],
  demands: readonly Demand[],
  prices: PriceList,
): PoolNeed & { estimate: CapacityPoolEstimate } {
  const types = instanceTypesOf(nodes, prices);
  const reserved = daemonSetOverhead(demands);
  const { needed, unplaced, nodes: placed } = place(podsToPlace(demands), { pool, types, reserved });
  const estimatedOf = (type: InstanceType): number => placed.get(type) ?? 0;
  const monthly = (countOf: (type: InstanceType) => number): number | undefined =>
    types.some(({ hourlyUSD }) => hourlyUSD !== undefined)
      ? cents(sumOf(types, (type) => countOf(type) * (type.hourlyUSD ?? 0)) * HOURS_PER_MONTH)
      : undefined;

  const estimate: CapacityPoolEstimate = {
    name: pool.name,
    autoscaler: pool.autoscaler,
    object: pool.object,
    ...totalsOf(nodes, demands),
    estimatedNodes: Math.max(needed, sumOf(types, estimatedOf)),
    minNodes: pool.minNodes,
    daemonSetOverhead: toAmounts(reserved),
    currentMonthlyUSD: monthly((type) => type.nodes),
    estimatedMonthlyUSD: monthly(estimatedOf),
    instanceTypes: types.map((type) => ({
      ...type,
      estimatedNodes: estimatedOf(type),
      allocatable: toAmounts(type.allocatable),
      hourlyUSD: type.hourlyUSD && round(type.hourlyUSD, 6),
    })),
    unplaced: unplaced || undefined,
    consolidationPolicy: pool.consolidationPolicy,
  };
  return { pool, nodes: nodes.length, needed, estimate };
}

function summarize(
  pools: readonly CapacityPoolEstimate[],
  demands: readonly Demand[],
  methodURL: string,
): NodeEstimate {
  const currentMonthlyUSD = cents(sumOf(pools, (pool) => pool.currentMonthlyUSD ?? 0));
  const estimatedMonthlyUSD = cents(sumOf(pools, (pool) => pool.estimatedMonthlyUSD ?? 0));
  const sources = unique(pools.flatMap((pool) => pool.instanceTypes.map(({ priceSource }) => priceSource)));
  return {
    method: 'first-fit-decreasing',
    methodURL,
    currentNodes: sumOf(pools, (pool) => pool.nodes),
    estimatedNodes: sumOf(pools, (pool) => pool.estimatedNodes),
    currentMonthlyUSD,
    estimatedMonthlyUSD,
    savingsMonthlyUSD: cents(currentMonthlyUSD - estimatedMonthlyUSD),
    recommendations: new Set(demands.flatMap(({ changedBy }) => changedBy ?? [])).size,
    priceSource: sources.length > 1 ? 'mixed' : sources[0],
  };
}

function totalsOf(nodes: readonly CapacityNode[], demands: readonly Demand[]): CapacityTotals {
  return {
    nodes: nodes.length,
    allocatable: toAmounts(sumSizes(nodes.map(({ allocatable }) => amountsIn(allocatable)))),
    requested: toAmounts(totalOf(demands, 'now')),
    requestedAfter: toAmounts(totalOf(demands, 'after')),
  };
}

function toAmounts({ cpu, memory }: Size): CapacityAmounts {
  return { cpuCores: cpu / AMOUNT_PER_UNIT.cpu, memoryBytes: memory };
}
