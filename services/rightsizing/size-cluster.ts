import { setImmediate as yieldToOtherWork } from 'node:timers/promises';
import { v7 as uuid } from 'uuid';
import { groupBy, inBatches } from '../../domain/collections.ts';
import { gridsFor, type Profiles, type Settings } from '../../domain/rightsizing/profiles.ts';
import { recommend, type WorkloadResult } from '../../domain/rightsizing/recommend.ts';
import { DEFAULT_RATES, type Rates } from '../../domain/rightsizing/savings.ts';
import type { ReportedInputs } from '../../domain/rightsizing/sizing-inputs.ts';
import {
  SourceError,
  type InventoryRequest,
  type UsageRequest,
  type UsageSource,
} from '../../domain/rightsizing/usage-source.ts';
import { compareWorkloads, workloadKey, type Workload } from '../../domain/rightsizing/workload.ts';
import { countOf, listSome } from '../../domain/text.ts';
import { ResourceName, type Profile } from '../../generated/models.ts';

/** Only one batch's samples are in memory at a time: about 50 MB for two weeks. */
const CONTAINERS_PER_BATCH = 250;

export interface SizingRequest extends InventoryRequest {
  now: number;
  settings: Settings;
  /** Replaces `settings`, and the guess at JVMs, for the workloads that it has. */
  reported?: ReportedInputs;
  /** The built-in ones unless given. */
  profiles?: Profiles;
  /** Prices that replace the source's and the default ones. */
  rates?: Partial<Rates>;
  onProgress?: (workloadsDone: number, workloads: number) => void;
}

export interface SizedCluster {
  /** By namespace, kind and name. */
  workloads: WorkloadResult[];
  warnings: string[];
}

/** One run of the recommender, for `allot report` and the hub alike. Throws when nothing could be sized. */
export async function sizeCluster(source: UsageSource, request: SizingRequest): Promise<SizedCluster> {
  const { until, now, reported, profiles } = request;
  const inventory = await source.readInventory(request);
  const rates = { ...(inventory.rates ?? DEFAULT_RATES), ...request.rates };
  const ordered = inventory.workloads.toSorted(compareWorkloads);
  const settingsOf = (workload: Workload): Settings =>
    reported?.get(workloadKey(workload))?.settings ?? request.settings;
  const workloads: WorkloadResult[] = [];

  request.onProgress?.(0, ordered.length);
  for (const { profile, batch } of batchesByProfile(ordered, settingsOf)) {
    const onProgress = (share: number): void =>
      request.onProgress?.(workloads.length + share * batch.length, ordered.length);
    const usage = await source.readUsage({
      workloads: batch,
      until,
      grids: gridsNeeded(batch, gridsFor(profile, until, profiles)),
      onProgress,
    });
    for (const workload of batch) {
      const jvms = reported?.get(workloadKey(workload))?.jvms ?? workload.jvms;
      const options = { id: uuid(), now, settings: settingsOf(workload), rates, profiles };
      workloads.push({ workload, advice: recommend({ ...workload, jvms }, usage.of(workload), options) });
      await yieldToOtherWork();
    }
    request.onProgress?.(workloads.length, ordered.length);
  }

  workloads.sort((a, b) => compareWorkloads(a.workload, b.workload));
  if (!workloads.some(({ advice }) => advice)) {
    throw new SourceError([await source.explainNoData(request), ...inventory.warnings].join('\n'));
  }
  return { workloads, warnings: [...inventory.warnings, ...gapsIn(workloads)] };
}

/** A batch is read over one window, so one workload's long profile must not be paid for by the others. */
function batchesByProfile(
  workloads: Workload[],
  settingsOf: (workload: Workload) => Settings,
): { profile: Profile; batch: Workload[] }[] {
  return [...groupBy(workloads, (workload) => settingsOf(workload).profile)].flatMap(([profile, alike]) =>
    inBatches(alike, CONTAINERS_PER_BATCH, ({ containers }) => containers.length).map((batch) => ({ profile, batch })),
  );
}

function gridsNeeded(batch: Workload[], grids: UsageRequest['grids']): UsageRequest['grids'] {
  const { autoscalerReplicas, gpuUtilization, gpuMemoryUsed, ...always } = grids;
  return {
    ...always,
    ...(batch.some(({ autoscaler }) => autoscaler) && { autoscalerReplicas }),
    ...(batch.some(({ gpu }) => gpu) && { gpuUtilization, gpuMemoryUsed }),
  };
}

function gapsIn(workloads: WorkloadResult[]): string[] {
  const warnings: string[] = [];
  const unsized = workloads.filter(({ advice }) => !advice).map(({ workload }) => workloadKey(workload));
  if (unsized.length > 0) {
    warnings.push(`No data, so no recommendation, for ${countOf(unsized.length, 'workload')}: ${listSome(unsized)}.`);
  }
  for (const resource of ResourceName) {
    const kept = workloads.flatMap(({ workload, advice }) =>
      (advice?.recommendation.containers ?? [])
        .filter(({ explanation }) => explanation?.[resource]?.base === undefined)
        .map(({ name }) => `${workloadKey(workload)} (${name})`),
    );
    if (kept.length > 0) {
      warnings.push(
        `No ${resource} data, so ${resource} is left as it is, for ${countOf(kept.length, 'container')}: ${listSome(kept)}.`,
      );
    }
  }
  return warnings;
}
