import type { Advice } from '../../modules/rightsizing/domain/sizing/recommend.ts';

/** What a workload's row repeats from its latest recommendation. */
const FROM_ADVICE: Record<string, (advice: Advice) => unknown> = {
  recommendation_id: ({ recommendation }) => recommendation.id,
  confidence: ({ recommendation }) => recommendation.confidence,
  risk_flags: ({ recommendation }) => recommendation.riskFlags,
  gpu_status: ({ recommendation }) => recommendation.gpu?.status ?? null,
  savings_cpu: ({ recommendation }) => recommendation.monthlySavingsUSD.cpu,
  savings_memory: ({ recommendation }) => recommendation.monthlySavingsUSD.memory,
  cpu_requested: ({ totals }) => totals.cpu.requested,
  cpu_used: ({ totals }) => totals.cpu.used,
  cpu_recommended: ({ totals }) => totals.cpu.recommended,
  memory_requested: ({ totals }) => totals.memory.requested,
  memory_used: ({ totals }) => totals.memory.used,
  memory_recommended: ({ totals }) => totals.memory.recommended,
};

export const ADVICE_COLUMNS = Object.keys(FROM_ADVICE);

export function adviceColumns(advice: Advice): Record<string, unknown> {
  return Object.fromEntries(Object.entries(FROM_ADVICE).map(([column, valueOf]) => [column, valueOf(advice)]));
}
