import type { Knex } from 'knex';
import {
  Profile,
  type Exclusion,
  type Mode,
  type ModeSource,
  type Phase,
  type WorkloadDetail,
  type WorkloadHeader,
  type WorkloadKind,
  type WorkloadRecommendation,
  type WorkloadRow,
  type WorkloadStatus,
} from '../../generated/models.ts';
import { cappedStep } from '../../modules/rightsizing/domain/automation.ts';
import { withoutExcluded } from '../../modules/rightsizing/domain/policy/exclusion.ts';
import { withoutExplanations } from '../../modules/rightsizing/domain/sizing/recommend.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { Problem } from '../../platform/domain/problem.ts';
import type { Db } from '../database.ts';
import { liveWorkloads, workloadTotals } from '../fleet/workloads.ts';
import { readPage, type Page, type PageRequest, type SortKey } from '../paging.ts';
import { expectFewRows, whereSet, type Query } from '../sql.ts';
import { facetConditions, isByClusterAndTeam, whereBeyondFacets, type WorkloadFilter } from './workload-filter.ts';

/** In a sample of one row in fifty, so about a thousand in all. */
const MANY_MATCHES_IN_SAMPLE = 20;

export interface WorkloadOrder {
  sort: 'savings' | 'confidence' | 'name';
  order?: 'asc' | 'desc';
}

export interface AdviceRow {
  cpu_mode: Mode;
  memory_mode: Mode;
  recommendation: WorkloadRecommendation | null;
}

interface Row extends AdviceRow {
  id: string;
  cluster: string;
  namespace: string;
  kind: WorkloadKind;
  name: string;
  team: string;
  cpu_source: ModeSource | null;
  memory_source: ModeSource | null;
  exclusion: Exclusion;
  may_be_excluded_by: string[] | null;
  max_change_percent: number | null;
  phase: Phase;
  live: WorkloadStatus['live'] | null;
}

interface ListRow extends Row {
  original: WorkloadStatus['original'] | null;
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
  'exclusion',
  'may_be_excluded_by',
  'max_change_percent',
  'phase',
];

function matchingWorkloads(db: Db, scope: Scope, filter: WorkloadFilter): Query {
  const query = whereBeyondFacets(liveWorkloads(db, scope), filter);
  for (const { holds } of facetConditions(db, filter)) query.where(holds);
  return query;
}

/** Takes several statements, so the total agrees with the page only in a snapshot. */
export async function listWorkloads(
  db: Db,
  scope: Scope,
  filter: WorkloadFilter & WorkloadOrder,
  page: PageRequest,
): Promise<Page<WorkloadRow> & { total: number }> {
  const { matches, total } = await findMatches(db, scope, filter);
  const order: SortKey[] = [sortKeyOf(filter), { expression: 'workloads.id', direction: 'asc' }];
  const query = withRecommendation(matches).select(db.raw(`status -> 'original' as original`));
  const rows = await readPage<ListRow>(query, order, page);
  return { ...rows, items: rows.items.map(toWorkloadRow), total };
}

/**
 * Where many rows match, the order's index soon fills a page. Where few do, it would be walked to its end, so the pass
 * that counts them also notes which they are. The sample only chooses between two ways to the same answer.
 */
async function findMatches(db: Db, scope: Scope, filter: WorkloadFilter): Promise<{ matches: Query; total: number }> {
  const matches = matchingWorkloads(db, scope, filter);
  const count = async (rows: Query, aggregate = 'count(*)'): Promise<number> =>
    (await rows.first<{ total: number | null }>(db.raw(`${aggregate}::int as total`))).total ?? 0;

  if (isByClusterAndTeam(db, filter)) {
    const totals = whereSet(workloadTotals(db, scope), { cluster: filter.cluster, team: filter.team });
    return { matches, total: await count(totals, 'sum(workloads)') };
  }
  const sample = matches.clone().fromRaw('workloads tablesample system (2) repeatable (0)');
  if ((await count(sample)) >= MANY_MATCHES_IN_SAMPLE) return { matches, total: await count(matches.clone()) };

  await expectFewRows(db);
  const ids = await matches.pluck<string[]>('id');
  return { matches: liveWorkloads(db, scope).whereRaw('workloads.id = any(?::text[])', [ids]), total: ids.length };
}

/** Another team's workload is not found, like one that does not exist. */
export async function getWorkload(db: Db, scope: Scope, id: string): Promise<WorkloadDetail> {
  const row = await withRecommendation(liveWorkloads(db, scope))
    .where('workloads.id', id)
    .first<DetailRow | undefined>('first_seen_at', 'last_seen_at', 'status', 'labels', 'namespace_labels');
  if (!row)
    throw new Problem(404, 'workload_not_found', `There is no workload ${id}. GET /v1/workloads lists the ids.`);
  const recommendation = adviceIn(row);
  return {
    ...toHeader(row, recommendation),
    firstSeenAt: row.first_seen_at.toISOString(),
    lastSeenAt: row.last_seen_at.toISOString(),
    recommendation,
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

/** Not a join: this is looked up only for the rows that are left after sorting and paging. */
export function withRecommendation(workloads: Query): Query {
  const body = '(select body from recommendations where id = workloads.recommendation_id) as recommendation';
  return workloads.select(...HEADER_COLUMNS, workloads.client.raw(`${body}, status -> 'live' as live`) as Knex.Raw);
}

/** The latest recommendation, under the modes as they are now. */
export function adviceIn({ recommendation, cpu_mode, memory_mode }: AdviceRow): WorkloadRecommendation | undefined {
  return recommendation ? withoutExcluded(recommendation, { cpu: cpu_mode, memory: memory_mode }) : undefined;
}

function sortKeyOf({ sort, order }: WorkloadOrder): SortKey {
  if (sort === 'name') return { expression: 'workloads.name', direction: order ?? 'asc' };
  const direction = order ?? 'desc';
  // Workloads without a recommendation come last either way.
  const last = direction === 'desc' ? '-Infinity' : 'Infinity';
  return { expression: `coalesce(${sort === 'savings' ? 'savings_total' : 'confidence'}, '${last}')`, direction };
}

function toHeader(row: Row, advice: WorkloadRecommendation | undefined): WorkloadHeader {
  const { live, max_change_percent: cap } = row;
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
    exclusion: row.exclusion,
    mayBeExcludedBy: row.may_be_excluded_by ?? undefined,
    nextStep: advice && live && cap ? cappedStep(advice, live, cap) : undefined,
  };
}

function toWorkloadRow(row: ListRow): WorkloadRow {
  const advice = adviceIn(row);
  const header = { ...toHeader(row, advice), live: row.live ?? undefined };
  if (!advice) return header;
  const { id, generatedAt, containers, confidence, riskFlags, monthlySavingsUSD, gpu, settings, hpa, facts } =
    withoutExplanations(advice);
  return {
    ...header,
    recommendationID: id,
    generatedAt,
    containers,
    confidence,
    riskFlags,
    monthlySavingsUSD,
    gpu,
    settings,
    hpa,
    facts,
    original: row.original ?? undefined,
  };
}

/** Null stands for the workloads that no agent reports. */
export async function listProfilesInUse(db: Db, scope: Scope, cluster: string): Promise<(Profile | null)[]> {
  const rows = await liveWorkloads(db, scope)
    .where({ cluster })
    .select<{ profile: Profile | null }[]>(db.raw(`distinct sizing_inputs #>> '{settings,profile}' as profile`));
  return rows.map(({ profile }) => profile);
}
