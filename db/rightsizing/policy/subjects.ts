import type { Savings, WorkloadRef } from '../../../generated/models.ts';
import type { AgentResolution } from '../../../modules/rightsizing/domain/policy/outcome.ts';
import { savingsOf } from '../../../modules/rightsizing/domain/sizing/savings.ts';
import type { ReportedFacts } from '../../../modules/rightsizing/domain/sizing/sizing-inputs.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import type { Db } from '../../database.ts';
import { liveWorkloads } from '../../fleet/workloads.ts';
import { whereSet } from '../../sql.ts';

/** A workload, with what policies select it by. Labels and annotations are unknown unless an agent reports them. */
export interface Subject extends WorkloadRef {
  id: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  agentsWord?: AgentResolution;
}

export interface StoredSubject extends Subject {
  facts?: ReportedFacts;
  /** As the last run found them, whatever the modes have become. */
  savings?: Savings;
}

export interface SubjectFilter {
  cluster: string;
  id?: string;
  /** Only those that are new, or were reported anew. */
  unresolved?: boolean;
}

interface Row extends WorkloadRef {
  id: string;
  labels: Subject['labels'] | null;
  annotations: Subject['annotations'] | null;
  modes: AgentResolution['modes'] | null;
  settings: AgentResolution['settings'] | null;
  facts: ReportedFacts | null;
  cpu: number | null;
  memory: number | null;
}

export async function listSubjects(
  db: Db,
  scope: Scope,
  { cluster, id, unresolved }: SubjectFilter,
): Promise<StoredSubject[]> {
  const query = whereSet(liveWorkloads(db, scope), { cluster, id });
  if (unresolved) query.whereRaw('needs_policy');
  const rows = await query.select('id', 'namespace', 'kind', 'name', 'labels', 'sizing_inputs as facts').select<Row[]>(
    db.raw(`status -> 'annotations' as annotations, status -> 'modes' as modes, status -> 'settings' as settings,
      savings_cpu::float8 as cpu, savings_memory::float8 as memory`),
  );
  return rows.map(({ labels, annotations, modes, settings, facts, cpu, memory, ...workload }) => ({
    ...workload,
    // Labels outlive the agent's report, for the sake of teams, and may be out of date by then.
    labels: (modes && labels) ?? undefined,
    annotations: modes ? (annotations ?? {}) : undefined,
    agentsWord: modes ? { modes, settings: settings ?? undefined } : undefined,
    facts: facts ?? undefined,
    savings: cpu === null || memory === null ? undefined : savingsOf(cpu, memory),
  }));
}
