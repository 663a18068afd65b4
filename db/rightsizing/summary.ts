import type {
  FleetSummary,
  ModeCounts,
  ResourceName,
  ResourceTotals,
  Summary,
  TeamSummary,
} from '../../generated/models.ts';
import { UNASSIGNED } from '../../modules/identity/domain/ownership.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { groupBy, maxBy, sumOf } from '../../platform/domain/collections.ts';
import { round } from '../../platform/domain/rounding.ts';
import type { Db } from '../database.ts';
import { liveClusters } from '../fleet/clusters.ts';
import { narrowToOwnClusters, workloadCounts, workloadTotals } from '../fleet/workloads.ts';
import { listTeams, type StoredTeam } from '../identity/teams.ts';
import { SAVINGS_COLUMNS, savingsIn, type SavingsSums } from './workload-totals.ts';

type SumColumn = keyof SavingsSums | `${ResourceName}_${'requested' | 'used' | 'recommended'}`;

const SUM_COLUMNS: SumColumn[] = [
  ...SAVINGS_COLUMNS,
  'cpu_requested',
  'cpu_used',
  'cpu_recommended',
  'memory_requested',
  'memory_used',
  'memory_recommended',
];

/** The workloads of one team in one cluster. */
interface Group extends Record<SumColumn, number> {
  cluster: string;
  team: string;
  workloads: number;
}

/** Either of a cluster or of a team. */
interface Count {
  cluster: string | null;
  team: string | null;
  attribute: `${ResourceName}_mode` | 'exclusion' | 'phase' | 'risk_flag';
  value: string;
  workloads: number;
}

interface ClusterState {
  name: string;
  sample: boolean;
  last_success_at: Date | null;
}

export async function summarize(db: Db, scope: Scope): Promise<Omit<FleetSummary, 'generatedAt'>> {
  const sums = SUM_COLUMNS.map((column) => db.raw('??::float8', [column]));
  const groups = await workloadTotals(db, scope).select<Group[]>('cluster', 'team', 'workloads', ...sums);
  const counts = await workloadCounts(db, scope)
    .groupByRaw('attribute, value, grouping sets (cluster, team)')
    .select<Count[]>('cluster', 'team', 'attribute', 'value', db.raw('sum(workloads)::int as workloads'));
  const clusters = await liveClusters(db, await narrowToOwnClusters(db, scope))
    .leftJoin('recommender_schedule', 'cluster', 'name')
    .orderBy('name')
    .select<ClusterState[]>('name', 'sample', 'last_success_at');

  const byCluster = groupBy(groups, ({ cluster }) => cluster);
  const ofClusters = counts.filter(({ cluster }) => cluster !== null);
  const countsByCluster = groupBy(ofClusters, ({ cluster }) => cluster);
  return {
    sample: clusters.some(({ sample }) => sample),
    fleet: summaryOf(groups, ofClusters, clusters),
    clusters: clusters.map((state) => ({
      cluster: state.name,
      ...summaryOf(byCluster.get(state.name) ?? [], countsByCluster.get(state.name) ?? [], [state]),
    })),
    teams: teamSummaries(await listTeams(db, scope), groups, counts, clusters),
  };
}

function teamSummaries(
  teams: StoredTeam[],
  groups: Group[],
  counts: Count[],
  clusters: ClusterState[],
): TeamSummary[] | undefined {
  if (teams.length === 0) return undefined;
  const byTeam = groupBy(groups, ({ team }) => team);
  const countsByTeam = groupBy(counts, ({ team }) => team);
  const unassigned = byTeam.has(UNASSIGNED) ? [{ id: UNASSIGNED, displayName: 'Unassigned' }] : [];
  return [...teams, ...unassigned].map(({ id, displayName }) => {
    const own = byTeam.get(id) ?? [];
    const names = new Set(own.map(({ cluster }) => cluster));
    const ownClusters = clusters.filter(({ name }) => names.has(name));
    return { team: id, displayName, ...summaryOf(own, countsByTeam.get(id) ?? [], ownClusters) };
  });
}

function summaryOf(groups: Group[], counts: Count[], clusters: ClusterState[]): Summary {
  const countBy = (wanted: Count['attribute']): Record<string, number> => {
    const byValue: Record<string, number> = {};
    for (const { attribute, value, workloads } of counts) {
      if (attribute === wanted) byValue[value] = (byValue[value] ?? 0) + workloads;
    }
    return byValue;
  };
  const modes = (resource: ResourceName): ModeCounts => ({
    off: 0,
    audit: 0,
    'auto-patch': 0,
    ...countBy(`${resource}_mode`),
  });
  const totals = (resource: ResourceName): ResourceTotals => {
    const sum = (column: SumColumn): number =>
      round(
        sumOf(groups, (group) => group[column]),
        resource === 'cpu' ? 6 : 0,
      );
    return {
      requested: sum(`${resource}_requested`),
      used: sum(`${resource}_used`),
      recommended: sum(`${resource}_recommended`),
    };
  };
  return {
    workloads: sumOf(groups, ({ workloads }) => workloads),
    workloadsByMode: { cpu: modes('cpu'), memory: modes('memory') },
    workloadsByRiskFlag: countBy('risk_flag'),
    workloadsByPhase: countBy('phase'),
    cpu: totals('cpu'),
    memory: totals('memory'),
    ...savingsIn(groups),
    excludedWorkloads: countBy('exclusion').excluded ?? 0,
    lastRecommenderRunAt: maxBy(
      clusters.flatMap((state) => state.last_success_at ?? []),
      Number,
    )?.toISOString(),
  };
}
