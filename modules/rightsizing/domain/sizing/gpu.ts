import type { GPUStatus, GPUSuggestion, GPUUsage } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import { GIB } from '../../../../platform/domain/quantity.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { describe } from '../../../../platform/domain/statistics.ts';
import { formatDuration } from '../../../../platform/domain/time.ts';
import type { GpuAllocation } from '../../../../platform/domain/workload.ts';
import { cents, HOURS_PER_MONTH } from './savings.ts';
import type { WorkloadUsage } from './usage-source.ts';

const IDLE_BELOW = 5;
const BUSY_FROM = 40;
const MEMORY_WELL_USED_FROM = 30;
const SUPPORTS_MIG = /\b(A100|A30|H100|H200|H800|B200)\b/;
/** The driver keeps the rest of a GPU's nominal memory. */
const USABLE_SHARE = 0.93;
const MODELS = [
  { model: 'T4', gib: 16 },
  { model: 'L4', gib: 24 },
  { model: 'A10G', gib: 24 },
  { model: 'A100 40GB', gib: 40 },
  { model: 'L40S', gib: 48 },
  { model: 'A100 80GB', gib: 80 },
  { model: 'H100', gib: 80 },
];

/** A pod that holds GPUs, with the node by which they can be priced. */
export type GpuHolder = GpuAllocation['pods'][number];

export function assessGpus(allocation: GpuAllocation, usage: WorkloadUsage, window: number): GPUUsage {
  const { pods, model, memoryTotalBytes } = allocation;
  const utilization = describe(usage.gpuUtilization?.values('mean'));
  const memoryUsed = describe(usage.gpuMemoryUsed?.values('max'))?.quantile(0.95);
  const p95 = utilization?.quantile(0.95);
  const memoryShare = memoryUsed !== undefined && memoryTotalBytes ? (100 * memoryUsed) / memoryTotalBytes : undefined;
  const cost = sumOf(pods, ({ gpus, gpuHourUSD = 0 }) => gpus * gpuHourUSD * HOURS_PER_MONTH);

  const gpu: GPUUsage = {
    status: statusOf(p95, memoryShare),
    gpusPerPod: Math.max(...pods.map(({ gpus }) => gpus)),
    gpus: sumOf(pods, ({ gpus }) => gpus),
    pods: pods.length,
    model,
    window: formatDuration(window),
    samples: utilization?.count ?? 0,
    utilizationP95: percent(p95),
    utilizationAvg: percent(utilization?.mean),
    memoryUsedP95Bytes: memoryUsed === undefined ? undefined : Math.round(memoryUsed),
    memoryTotalBytes,
    memoryUtilizationP95: percent(memoryShare),
    priced: pods.some(({ gpuHourUSD }) => gpuHourUSD !== undefined),
    monthlyCostUSD: cents(cost),
    perPodMonthlyCostUSD: cents(cost / pods.length),
    unusedMonthlyCostUSD: utilization ? cents(cost * Math.max(0, 1 - utilization.mean / 100)) : 0,
    suggestions: [],
  };
  return { ...gpu, suggestions: suggest(gpu, (p95 ?? Infinity) < BUSY_FROM) };
}

function percent(value: number | undefined): number | undefined {
  return value === undefined ? undefined : round(Math.min(100, value), 2);
}

function statusOf(utilization: number | undefined, memoryShare = Infinity): GPUStatus {
  if (utilization === undefined) return 'no-data';
  if (utilization < IDLE_BELOW) return 'idle';
  return utilization < BUSY_FROM || memoryShare < MEMORY_WELL_USED_FROM ? 'under-used' : 'ok';
}

function suggest(gpu: GPUUsage, hasSpareTime: boolean): GPUSuggestion[] {
  if (gpu.status === 'idle') {
    const message = 'The GPUs do next to no work. Scale the workload to zero while it is not needed.';
    return [{ kind: 'scale-to-zero', message, monthlySavingsUSD: gpu.priced ? gpu.monthlyCostUSD : undefined }];
  }
  if (gpu.status !== 'under-used') return [];

  const suggestions: GPUSuggestion[] = [];
  if (hasSpareTime) {
    suggestions.push({
      kind: 'time-slicing',
      message: 'The GPUs are mostly waiting. Let several pods share each one.',
    });
    if (SUPPORTS_MIG.test(gpu.model ?? '')) {
      suggestions.push({ kind: 'mig', message: 'This model can be split into isolated MIG instances. Request one.' });
    }
  }
  const smaller = smallerModel(gpu);
  if (smaller) {
    const message = `The GPU memory in use fits a smaller model, the ${smaller}, with a quarter to spare.`;
    suggestions.push({ kind: 'smaller-gpu', message, targetModel: smaller });
  }
  return suggestions;
}

function smallerModel({ memoryUsedP95Bytes: used, memoryTotalBytes: total }: GPUUsage): string | undefined {
  if (used === undefined || total === undefined) return undefined;
  return MODELS.find(({ gib }) => {
    const usable = USABLE_SHARE * gib * GIB;
    return usable >= 1.25 * used && usable <= 0.9 * total;
  })?.model;
}
