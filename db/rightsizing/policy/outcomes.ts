// Writes the resolved policy into the rows of workloads. The caller holds `lockCluster`.
import type { Modes } from '../../../modules/rightsizing/domain/policy/exclusion.ts';
import type { Outcome } from '../../../modules/rightsizing/domain/policy/outcome.ts';
import { inBatches } from '../../../platform/domain/collections.ts';
import type { Transaction } from '../../database.ts';

const ROWS_PER_STATEMENT = 5000;

/** Workloads whose modes changed alike. */
export interface ModeChange {
  ids: string[];
  before: Modes;
  after: Modes;
}

const COLUMNS = [
  'cpu_mode',
  'memory_mode',
  'cpu_source',
  'memory_source',
  'settings',
  'max_change_percent',
  'may_be_excluded_by',
];
const columnsOf = (table: string): string => COLUMNS.map((column) => `${table}.${column}`).join(', ');

// Joined with itself, a row also shows what it held before the update.
const UPDATE = `
  with changed as (
    update workloads set (${COLUMNS.join(', ')}) = (${columnsOf('resolved')}), needs_policy = false
    from workloads earlier, jsonb_to_record(:outcome::jsonb) as resolved (cpu_mode text, memory_mode text,
      cpu_source text, memory_source text, settings jsonb, max_change_percent integer, may_be_excluded_by text[])
    where earlier.id = workloads.id and workloads.id = any(:ids::text[])
      and (workloads.needs_policy or (${columnsOf('workloads')}) is distinct from (${columnsOf('resolved')}))
    returning workloads.id, earlier.cpu_mode as cpu, earlier.memory_mode as memory
  )
  select cpu, memory, json_agg(id) as ids from changed where (cpu, memory) <> (:cpu, :memory) group by cpu, memory`;

/** Leaves rows that have the outcome already as they are. */
export async function storeOutcome(tx: Transaction, workloadIds: string[], resolved: Outcome): Promise<ModeChange[]> {
  const { cpu, memory, cpuSource, memorySource } = resolved.modes;
  const outcome = JSON.stringify({
    cpu_mode: cpu,
    memory_mode: memory,
    cpu_source: cpuSource,
    memory_source: memorySource,
    settings: resolved.settings,
    max_change_percent: resolved.maxChangePercent,
    may_be_excluded_by: resolved.mayBeExcludedBy,
  });
  const changes: ModeChange[] = [];
  for (const batch of inBatches(workloadIds, ROWS_PER_STATEMENT)) {
    const { rows } = await tx.raw<{ rows: (Modes & { ids: string[] })[] }>(UPDATE, {
      outcome,
      ids: batch,
      cpu,
      memory,
    });
    changes.push(...rows.map(({ ids, ...before }) => ({ ids, before, after: { cpu, memory } })));
  }
  return changes;
}
