import type { PodSeries } from '../../domain/rightsizing/series.ts';
import type { ContainerUsage, UsageRequest } from '../../domain/rightsizing/usage-source.ts';
import { readAutoscalerReplicas } from './autoscalers.ts';
import { readIncidents } from './incidents.ts';
import {
  carefulRate,
  fromExporter,
  inStep,
  METRICS,
  ofContainers,
  plainRate,
  throttledShare,
  type Rate,
} from './promql.ts';
import { forRisks, readContainerSignal, readGpuSignal, type Batch } from './signals.ts';

type Grids = UsageRequest['grids'];

/** A rollout leaves a step or two in which CPU and memory count different pods. More than this share is something else. */
const UNEVEN_ABOVE = 0.02;

const DECLARED = {
  cpuRequest: fromExporter([METRICS.requests, METRICS.initRequests], 'resource="cpu"'),
  cpuLimit: fromExporter([METRICS.limits, METRICS.initLimits], 'resource="cpu"'),
  memoryRequest: fromExporter([METRICS.requests, METRICS.initRequests], 'resource="memory"'),
  memoryLimit: fromExporter([METRICS.limits, METRICS.initLimits], 'resource="memory"'),
};

export async function readSignals(batch: Batch, grids: Grids): Promise<void> {
  const incidents = grids.restarts ?? grids.oomKills;
  const declared = (Object.keys(DECLARED) as (keyof typeof DECLARED)[]).map(async (signal) => {
    const grid = grids[signal];
    if (grid) await readContainerSignal(batch, signal, inStep('last', DECLARED[signal]), grid);
  });
  await Promise.all([
    ...declared,
    readCpuAndMemory(batch, grids),
    incidents && readIncidents(forRisks(batch), incidents),
    grids.autoscalerReplicas && readAutoscalerReplicas(batch, grids.autoscalerReplicas),
    grids.gpuUtilization && readGpuSignal(batch, 'gpuUtilization', grids.gpuUtilization),
    grids.gpuMemoryUsed && readGpuSignal(batch, 'gpuMemoryUsed', grids.gpuMemoryUsed),
  ]);
}

/**
 * Memory has a value in exactly the steps in which a container was scraped, so it shows where the plain rate went
 * wrong: slow scrapes, short-lived pods. Only those workloads are read again with the careful one.
 */
async function readCpuAndMemory(batch: Batch, grids: Grids): Promise<void> {
  const { members, usage } = batch;
  const canCompare = grids.memory !== undefined && JSON.stringify(grids.memory) === JSON.stringify(grids.cpu);
  await Promise.all([
    grids.memory && readContainerSignal(batch, 'memory', inStep('max', ofContainers(METRICS.memory)), grids.memory),
    readRates(batch, grids, canCompare ? plainRate : carefulRate),
  ]);
  if (!canCompare) return;

  const uneven = members.workloads.filter((workload) => [...usage.of(workload).containers.values()].some(isUneven));
  if (uneven.length === 0) return;
  for (const container of uneven.flatMap((workload) => [...usage.of(workload).containers.values()])) {
    delete container.cpu;
    delete container.throttling;
  }
  const narrowed = members.narrow(uneven);
  await readRates({ ...batch, members: narrowed, history: narrowed.ownShelves() }, grids, carefulRate);
}

async function readRates(batch: Batch, { cpu, throttling }: Grids, rate: Rate): Promise<void> {
  await Promise.all([
    cpu && readContainerSignal(batch, 'cpu', rate(METRICS.cpu), cpu),
    throttling && readContainerSignal(forRisks(batch), 'throttling', throttledShare(rate), throttling),
  ]);
}

function isUneven({ cpu, memory }: ContainerUsage): boolean {
  const podsAt = (series: PodSeries | undefined, index: number): number => series?.podsAt(index) ?? 0;
  let podSteps = 0;
  let difference = 0;
  for (let index = 0; index < ((memory ?? cpu)?.grid.length ?? 0); index++) {
    podSteps += podsAt(memory, index);
    difference += Math.abs(podsAt(memory, index) - podsAt(cpu, index));
  }
  return difference > podSteps * UNEVEN_ABOVE;
}
