import type { Scope } from '../../domain/access/caller.ts';
import { savingsOf } from '../../domain/rightsizing/savings.ts';
import type { Savings, WorkloadRef } from '../../generated/models.ts';
import type { Db } from '../database.ts';
import { liveWorkloads } from '../rightsizing/workloads.ts';

/** A workload, with what policies select it by. Labels are unknown until an agent reports them. */
export interface Subject extends WorkloadRef {
  id: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  savings?: Savings;
}

interface Row extends WorkloadRef {
  id: string;
  labels: Record<string, string> | null;
  annotations: Record<string, string> | null;
  cpu: number | null;
  memory: number | null;
}

export async function listSubjects(db: Db, scope: Scope, cluster: string): Promise<Subject[]> {
  const rows = await liveWorkloads(db, scope)
    .where({ cluster })
    .select('id', 'namespace', 'kind', 'name', 'labels')
    .select<Row[]>(
      db.raw(`status -> 'annotations' as annotations, savings_cpu::float8 as cpu, savings_memory::float8 as memory`),
    );
  return rows.map(({ labels, annotations, cpu, memory, ...workload }) => ({
    ...workload,
    labels: labels ?? undefined,
    annotations: annotations ?? undefined,
    savings: cpu === null || memory === null ? undefined : savingsOf(cpu, memory),
  }));
}
