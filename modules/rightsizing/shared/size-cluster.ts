import { setImmediate as yieldToOtherWork } from 'node:timers/promises';
import { v7 as uuid } from 'uuid';
import { ResourceName, type Profile, type WorkloadRef } from '../../../generated/models.ts';
import { groupBy, inBatches, readAhead, sumOf } from '../../../platform/domain/collections.ts';
import { SourceError } from '../../../platform/domain/problem.ts';
import { countOf, listSome } from '../../../platform/domain/text.ts';
import { compareWorkloads, workloadKey, type Workload } from '../../../platform/domain/workload.ts';
import { recommendByNodeGroup } from '../domain/sizing/node-groups.ts';
import { gridsFor, PROFILES, type Profiles, type Settings } from '../domain/sizing/profiles.ts';
import type { WorkloadResult } from '../domain/sizing/recommend.ts';
import { DEFAULT_RATES, type Rates } from '../domain/sizing/savings.ts';
import { withReported, type SizingInputs } from '../domain/sizing/sizing-inputs.ts';
import type { InventoryRequest, Usage, UsageRequest, UsageSource } from '../domain/sizing/usage-source.ts';

/** One batch is sized while the next is read. Each holds about 30 MB for two weeks. */
const CONTAINERS_PER_BATCH = 150;

export interface SizingRequest extends InventoryRequest {
  now: number;
  settings: Settings;
  /** For each of these, in order: what replaces `settings`, and what only an agent sees. */
  inputs?: (workloads: WorkloadRef[]) => Promise<SizingInputs[]>;
  /** Those that `inputs` may name. */
  otherProfiles?: Profile[];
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
  const { now, profiles } = request;
  const inventory = await source.readInventory({ ...request, window: longestWindow(request) });
  const rates = { ...(inventory.rates ?? DEFAULT_RATES), ...request.rates };
  const ordered = inventory.workloads.toSorted(compareWorkloads);
  const given = await request.inputs?.(ordered.map(({ namespace, kind, name }) => ({ namespace, kind, name })));
  const inputs = new Map(ordered.map((workload, index) => [workload, given?.[index]]));
  const settingsOf = (workload: Workload): Settings => inputs.get(workload)?.settings ?? request.settings;
  const workloads: WorkloadResult[] = [];

  for await (const { batch, usage } of readAhead(readBatches(source, batchesByProfile(ordered, settingsOf), request))) {
    for (const workload of batch) {
      const known = withReported(workload, inputs.get(workload)?.facts);
      const options = { id: uuid(), now, settings: settingsOf(workload), rates, profiles };
      workloads.push({ workload, advice: recommendByNodeGroup(known, usage.of(workload), options) });
      await yieldToOtherWork();
    }
  }

  workloads.sort((a, b) => compareWorkloads(a.workload, b.workload));
  if (!workloads.some(({ advice }) => advice)) {
    throw new SourceError([await source.explainNoData(request), ...inventory.warnings].join('\n'));
  }
  return { workloads, warnings: [...inventory.warnings, ...gapsIn(workloads)] };
}

function longestWindow({ settings, otherProfiles = [], profiles = PROFILES }: SizingRequest): number {
  return Math.max(...[settings.profile, ...otherProfiles].map((profile) => profiles[profile].window));
}

async function* readBatches(
  source: UsageSource,
  batches: { profile: Profile; batch: Workload[] }[],
  { until, profiles, onProgress }: SizingRequest,
): AsyncGenerator<{ batch: Workload[]; usage: Usage }> {
  const total = sumOf(batches, ({ batch }) => batch.length);
  let done = 0;
  onProgress?.(done, total);
  for (const { profile, batch } of batches) {
    const usage = await source.readUsage({
      workloads: batch,
      until,
      grids: gridsNeeded(batch, gridsFor(profile, until, profiles)),
      onProgress: (share) => onProgress?.(done + share * batch.length, total),
    });
    done += batch.length;
    onProgress?.(done, total);
    yield { batch, usage };
  }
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

export function gridsNeeded(batch: Workload[], grids: UsageRequest['grids']): UsageRequest['grids'] {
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
  const held = workloads.flatMap(({ workload, advice }) =>
    advice?.recommendation.riskFlags.includes('hpa-coupled') && !advice.recommendation.hpa ? workloadKey(workload) : [],
  );
  if (held.length > 0) {
    warnings.push(
      `An HPA may scale ${countOf(held.length, 'workload')} on requests, which therefore stay: ${listSome(held)}. ` +
        'Add kube_horizontalpodautoscaler_info and kube_horizontalpodautoscaler_spec_target_metric to the metrics that the store keeps.',
    );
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
