import { fromExporter, inStep, METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import type { Grid } from '../../../../platform/domain/series.ts';
import type { Amounts } from '../../../../platform/domain/workload.ts';
import type { UsageRequest } from '../../domain/sizing/usage-source.ts';
import { readAutoscalerReplicas } from './autoscalers.ts';
import { readConsumption } from './consumption.ts';
import { readIncidents } from './incidents.ts';
import { forRisks, narrowTo, readContainerSignal, readGpuSignal, type Batch } from './signals.ts';

type Grids = UsageRequest['grids'];

/** The share of CFS periods. */
const THROTTLED_ABOVE = 0.1;

const DECLARED = {
  cpuRequest: fromExporter([METRICS.requests, METRICS.initRequests], 'resource="cpu"'),
  cpuLimit: fromExporter([METRICS.limits, METRICS.initLimits], 'resource="cpu"'),
  memoryRequest: fromExporter([METRICS.requests, METRICS.initRequests], 'resource="memory"'),
  memoryLimit: fromExporter([METRICS.limits, METRICS.initLimits], 'resource="memory"'),
};

export async function readSignals(batch: Batch, grids: Grids, largestNode: Amounts): Promise<void> {
  const consumption = readConsumption(batch, grids, largestNode);
  await Promise.all([
    consumption,
    grids.throttling ? consumption.then(() => readCpuOfThrottled(batch, grids)) : readDeclaredCpu(batch, grids),
    readDeclared(batch, 'memoryRequest', grids.memoryRequest),
    readDeclared(batch, 'memoryLimit', grids.memoryLimit),
    readIncidents(batch, grids),
    grids.autoscalerReplicas && readAutoscalerReplicas(batch, grids.autoscalerReplicas),
    grids.gpuUtilization && readGpuSignal(batch, 'gpuUtilization', grids.gpuUtilization),
    grids.gpuMemoryUsed && readGpuSignal(batch, 'gpuMemoryUsed', grids.gpuMemoryUsed),
  ]);
}

/** Beside throttling, past requests and limits serve only to tell what a container was throttled under. */
async function readCpuOfThrottled(batch: Batch, grids: Grids): Promise<void> {
  const throttled = batch.members.workloads.filter((workload) =>
    [...batch.usage.of(workload).containers.values()].some(({ throttling }) =>
      throttling?.values('max').some((share) => share > THROTTLED_ABOVE),
    ),
  );
  if (throttled.length > 0) await readDeclaredCpu(forRisks(narrowTo(batch, throttled)), grids);
}

async function readDeclaredCpu(batch: Batch, { cpuRequest, cpuLimit }: Grids): Promise<void> {
  await Promise.all([readDeclared(batch, 'cpuRequest', cpuRequest), readDeclared(batch, 'cpuLimit', cpuLimit)]);
}

async function readDeclared(batch: Batch, signal: keyof typeof DECLARED, grid: Grid | undefined): Promise<void> {
  if (grid) await readContainerSignal(batch, signal, { expression: inStep('last', DECLARED[signal]) }, grid);
}
