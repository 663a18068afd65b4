import type { Amounts } from '../../modules/tenants/domain/budget.ts';

/** The server's driver gives a bigint as text, and the embedded one as a number. */
export type AmountColumns = Record<'cpu_millicores' | 'memory_bytes' | 'storage_bytes', string | number | null>;

export function toAmountColumns({ cpu, memory, storage }: Amounts): AmountColumns {
  return { cpu_millicores: cpu ?? null, memory_bytes: memory ?? null, storage_bytes: storage ?? null };
}

export function toAmounts(row: AmountColumns): Amounts {
  const amount = (value: string | number | null): number | undefined => (value === null ? undefined : Number(value));
  return { cpu: amount(row.cpu_millicores), memory: amount(row.memory_bytes), storage: amount(row.storage_bytes) };
}
