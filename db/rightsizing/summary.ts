import type { Scope } from '../../domain/access/caller.ts';
import { groupBy, maxBy, sumOf } from '../../domain/collections.ts';
import { addSavings } from '../../domain/rightsizing/savings.ts';
import { round } from '../../domain/rounding.ts';
import { UNASSIGNED } from '../../domain/teams/ownership.ts';
import type {
  FleetSummary,
  Mode,
  ModeCounts,
  Phase,
  ResourceName,
  ResourceTotals,
  RiskFlag,
  Summary,
  TeamSummary,
} from '../../generated/models.ts';
import { liveClusters } from '../clusters/clusters.ts';
import type { Db } from '../database.ts';
import { listTeams, type StoredTeam } from '../teams/teams.ts';
import { narrowToOwnClusters } from '../teams/view.ts';
import { liveWorkloads } from './workloads.ts';

type SumColumn = `savings_${ResourceName}` | `${ResourceName}_${'requested' | 'used' | 'recommended'}`;

const GROUP_COLUMNS = ['cluster', 'team', 'cpu_mode', 'memory_mode', 'phase', 'risk_flags'];
const SUM_COLUMNS: SumColumn[] = [
  'savings_cpu',
  'savings_memory',
  'cpu_requested',
  'cpu_used',
  'cpu_recommended',
  'memory_requested',
  'memory_used',
  'memory_recommended',
];

/** The workloads of a cluster that are alike in everything a summary counts by. There are few such groups. */
interface Group extends Record<SumColumn, number> {
  cluster: string;
  team: string;
  cpu_mode: Mode;
  memory_mode: Mode;
  phase: Phase;
  risk_flags: RiskFlag[];
  workloads: number;
}

interface ClusterState {
  name: string;
  sample: boolean;
  last_success_at: Date | null;
}

export async function summarize(db: Db, scope: Scope): Promise<Omit<FleetSummary, 'generatedAt'>> {
  const sums = SUM_COLUMNS.map((column) => db.raw('coalesce(sum(??), 0)::float8 as ??', [column, column]));
  const groups = await liveWorkloads(db, scope)
    .groupBy(GROUP_COLUMNS)
    .select<Group[]>(...GROUP_COLUMNS, db.raw('count(*)::int as workloads'), ...sums);
  const clusters = await liveClusters(db, await narrowToOwnClusters(db, scope))
    .leftJoin('recommender_schedule', 'cluster', 'name')
    .orderBy('name')
    .select<ClusterState[]>('name', 'sample', 'last_success_at');

  const byCluster = groupBy(groups, ({ cluster }) => cluster);
  return {
    sample: clusters.some(({ sample }) => sample),
    fleet: summaryOf(groups, clusters),
    clusters: clusters.map((state) => ({
      cluster: state.name,
      ...summaryOf(byCluster.get(state.name) ?? [], [state]),
    })),
    teams: teamSummaries(await listTeams(db, scope), groups, clusters),
  };
}

function teamSummaries(teams: StoredTeam[], groups: Group[], clusters: ClusterState[]): TeamSummary[] | undefined {
  if (teams.length === 0) return undefined;
  const byTeam = groupBy(groups, ({ team }) => team);
  const unassigned = byTeam.has(UNASSIGNED) ? [{ id: UNASSIGNED, displayName: 'Unassigned' }] : [];
  return [...teams, ...unassigned].map(({ id, displayName }) => {
    const own = byTeam.get(id) ?? [];
    const names = new Set(own.map(({ cluster }) => cluster));
    const ownClusters = clusters.filter(({ name }) => names.has(name));
    return { team: id, displayName, ...summaryOf(own, ownClusters) };
  });
}

function summaryOf(groups: Group[], clusters: ClusterState[]): Summary {
  const countBy = (keysOf: (group: Group) => string[]): Record<string, number> => {
    const counts: Record<string, number> = {};
    for (const group of groups) for (const key of keysOf(group)) counts[key] = (counts[key] ?? 0) + group.workloads;
    return counts;
  };
  const modes = (resource: ResourceName): ModeCounts => ({
    off: 0,
    audit: 0,
    'auto-patch': 0,
    ...countBy((group) => [group[`${resource}_mode`]]),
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
    workloadsByRiskFlag: countBy((group) => group.risk_flags),
    workloadsByPhase: countBy((group) => [group.phase]),
    cpu: totals('cpu'),
    memory: totals('memory'),
    monthlySavingsUSD: addSavings(groups.map((group) => ({ cpu: group.savings_cpu, memory: group.savings_memory }))),
    lastRecommenderRunAt: maxBy(
      clusters.flatMap((state) => state.last_success_at ?? []),
      Number,
    )?.toISOString(),
  };
}
