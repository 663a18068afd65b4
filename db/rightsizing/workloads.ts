import type { Scope } from '../../domain/access/caller.ts';
import { Problem } from '../../domain/problem.ts';
import { withoutExplanations } from '../../domain/rightsizing/recommend.ts';
import type {
  GPUFilter,
  Mode,
  ModeSource,
  Phase,
  RiskFlag,
  WorkloadDetail,
  WorkloadHeader,
  WorkloadKind,
  WorkloadRecommendation,
  WorkloadRow,
  WorkloadStatus,
} from '../../generated/models.ts';
import type { Db } from '../database.ts';
import { readPage, type Page, type PageRequest, type SortKey } from '../paging.ts';
import { scoped, whereSet, type Query } from '../sql.ts';

export interface WorkloadFilter {
  cluster?: string[];
  namespace?: string[];
  kind?: WorkloadKind[];
  mode?: Mode[];
  riskFlag?: RiskFlag[];
  gpu?: GPUFilter[];
  team?: string[];
  minSavings?: number;
  q?: string;
}

export interface WorkloadOrder {
  sort: 'savings' | 'confidence' | 'name';
  order?: 'asc' | 'desc';
}

interface Row {
  id: string;
  cluster: string;
  namespace: string;
  kind: WorkloadKind;
  name: string;
  team: string;
  cpu_mode: Mode;
  memory_mode: Mode;
  cpu_source: ModeSource | null;
  memory_source: ModeSource | null;
  phase: Phase;
  recommendation: WorkloadRecommendation | null;
}

interface DetailRow extends Row {
  first_seen_at: Date;
  last_seen_at: Date;
  status: WorkloadStatus | null;
  labels: WorkloadStatus['labels'] | null;
  namespace_labels: WorkloadStatus['namespaceLabels'] | null;
}

const HEADER_COLUMNS = [
  'workloads.id',
  'cluster',
  'namespace',
  'kind',
  'name',
  'team',
  'cpu_mode',
  'memory_mode',
  'cpu_source',
  'memory_source',
  'phase',
];

export function liveWorkloads(db: Db, scope: Scope): Query {
  return scoped(db, 'workloads', scope, { cluster: 'cluster', team: 'team' }).whereNull('workloads.deleted_at');
}

export function matchingWorkloads(db: Db, scope: Scope, filter: WorkloadFilter): Query {
  const { cluster, namespace, kind, team, mode, riskFlag, gpu, minSavings, q } = filter;
  const query = whereSet(liveWorkloads(db, scope), { cluster, namespace, kind, team });
  if (mode) query.whereRaw('array[cpu_mode, memory_mode] && ?::text[]', [mode]);
  if (riskFlag) query.whereRaw('risk_flags && ?::text[]', [riskFlag]);
  if (gpu?.includes('any')) query.whereNotNull('gpu_status');
  else whereSet(query, { gpu_status: gpu });
  if (minSavings !== undefined) query.where('savings_total', '>=', minSavings);
  if (q)
    query.whereRaw(
      '(strpos(lower(namespace), lower(:q collate "C")) > 0 or strpos(lower(name), lower(:q collate "C")) > 0)',
      { q },
    );
  return query;
}

export async function countWorkloads(db: Db, scope: Scope, filter: WorkloadFilter): Promise<number> {
  const { count } = await matchingWorkloads(db, scope, filter).first<{ count: number }>(db.raw('count(*)::int'));
  return count;
}

export async function listWorkloads(
  db: Db,
  scope: Scope,
  filter: WorkloadFilter & WorkloadOrder,
  page: PageRequest,
): Promise<Page<WorkloadRow>> {
  const query = withRecommendation(matchingWorkloads(db, scope, filter));
  const rows = await readPage<Row>(query, [sortKeyOf(filter), { expression: 'workloads.id', direction: 'asc' }], page);
  return { ...rows, items: rows.items.map(toWorkloadRow) };
}

/** Another team's workload is not found, like one that does not exist. */
export async function getWorkload(db: Db, scope: Scope, id: string): Promise<WorkloadDetail> {
  const row = await withRecommendation(liveWorkloads(db, scope))
    .where('workloads.id', id)
    .first<DetailRow | undefined>('first_seen_at', 'last_seen_at', 'status', 'labels', 'namespace_labels');
  if (!row)
    throw new Problem(404, 'workload_not_found', `There is no workload ${id}. GET /v1/workloads lists the ids.`);
  return {
    ...toHeader(row),
    firstSeenAt: row.first_seen_at.toISOString(),
    lastSeenAt: row.last_seen_at.toISOString(),
    recommendation: row.recommendation ?? undefined,
    status: row.status
      ? { ...row.status, labels: row.labels ?? undefined, namespaceLabels: row.namespace_labels ?? undefined }
      : undefined,
  };
}

/** Here another team's workload is refused as such, so that an operator learns why the change cannot be made. */
export async function getWorkloadToChange(db: Db, scope: Scope, id: string): Promise<WorkloadDetail> {
  const workload = await getWorkload(db, { ...scope, teams: 'all' }, id);
  if (scope.teams === 'all' || scope.teams.some((team) => team === workload.team)) return workload;
  throw new Problem(403, 'scope_forbidden', `${id} belongs to none of the caller's teams.`);
}

/** Also of a deleted workload. */
export async function teamOf(db: Db, id: string): Promise<string | undefined> {
  return (await db('workloads').where({ id }).first<{ team: string } | undefined>('team'))?.team;
}

export function withRecommendation(workloads: Query): Query {
  return workloads
    .leftJoin('recommendations', 'recommendations.id', 'workloads.recommendation_id')
    .select(...HEADER_COLUMNS, 'recommendations.body as recommendation');
}

function sortKeyOf({ sort, order }: WorkloadOrder): SortKey {
  if (sort === 'name') return { expression: 'workloads.name', direction: order ?? 'asc' };
  const direction = order ?? 'desc';
  // Workloads without a recommendation come last either way.
  const last = direction === 'desc' ? '-Infinity' : 'Infinity';
  return { expression: `coalesce(${sort === 'savings' ? 'savings_total' : 'confidence'}, '${last}')`, direction };
}

function toHeader(row: Row): WorkloadHeader {
  return {
    id: row.id,
    cluster: row.cluster,
    namespace: row.namespace,
    kind: row.kind,
    name: row.name,
    modes: {
      cpu: row.cpu_mode,
      memory: row.memory_mode,
      cpuSource: row.cpu_source ?? undefined,
      memorySource: row.memory_source ?? undefined,
    },
    phase: row.phase,
    team: row.team,
  };
}

function toWorkloadRow(row: Row): WorkloadRow {
  if (!row.recommendation) return toHeader(row);
  const { id, generatedAt, containers, confidence, riskFlags, monthlySavingsUSD, gpu } = withoutExplanations(
    row.recommendation,
  );
  return {
    ...toHeader(row),
    recommendationID: id,
    generatedAt,
    containers,
    confidence,
    riskFlags,
    monthlySavingsUSD,
    gpu,
  };
}
