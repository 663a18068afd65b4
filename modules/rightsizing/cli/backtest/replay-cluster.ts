import { inBatches, unique } from '../../../../platform/domain/collections.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { DAY, formatTime } from '../../../../platform/domain/time.ts';
import { compareWorkloads, type Workload } from '../../../../platform/domain/workload.ts';
import { replay, scoredGrid, type Period, type Replay } from '../../domain/backtest/replay.ts';
import { gridsFor, PROFILES, STEP, type Settings } from '../../domain/sizing/profiles.ts';
import type { UsageSource } from '../../domain/sizing/usage-source.ts';
import { gridsNeeded } from '../../shared/size-cluster.ts';

/** Only one batch's samples are in memory at a time. */
const CONTAINERS_PER_BATCH = 200;
/** Below this share of a window, the rules are not seen as they would work. */
const FULL_ENOUGH = 0.9;

export interface BacktestRequest {
  periods: readonly Period[];
  /** Empty for all. */
  namespaces: readonly string[];
  settings: Settings;
  onProgress?: (workloadsDone: number, workloads: number) => void;
}

export interface ReplayedCluster {
  replays: Replay[];
  warnings: string[];
}

/** Throws when a period has nothing to score. The source is asked as of each period's start, so no rule can look ahead. */
export async function replayCluster(source: UsageSource, request: BacktestRequest): Promise<ReplayedCluster> {
  const { periods, namespaces, settings } = request;
  const all: ReplayedCluster = { replays: [], warnings: [] };
  for (const [index, period] of periods.entries()) {
    const { window } = PROFILES[settings.profile];
    const { workloads, warnings } = await source.readInventory({ until: period.from, namespaces, window });
    const byWorkload: Replay[][] = [];
    let done = 0;
    const ordered = workloads.toSorted(compareWorkloads);
    for (const batch of inBatches(ordered, CONTAINERS_PER_BATCH, ({ containers }) => containers.length)) {
      request.onProgress?.((index * workloads.length + done) / periods.length, workloads.length);
      byWorkload.push(...(await replayBatch(source, batch, period, settings)));
      done += batch.length;
    }
    const replays = byWorkload.flat();
    if (replays.length === 0) throw new SourceError(await explainNothing(source, request, period));
    all.replays = all.replays.concat(replays);
    all.warnings.push(...warnings, ...warningsAbout(byWorkload, period, settings));
  }
  return { ...all, warnings: unique(all.warnings) };
}

async function replayBatch(
  source: UsageSource,
  workloads: Workload[],
  period: Period,
  settings: Settings,
): Promise<Replay[][]> {
  const grids = gridsFor(settings.profile, period.from);
  const known = await source.readUsage({ workloads, until: period.from, grids: gridsNeeded(workloads, grids) });
  const grid = scoredGrid(period);
  const later = await source.readUsage({ workloads, until: period.to, grids: { cpu: grid, memory: grid } });
  return workloads.map((one) => replay(one, { known: known.of(one), later: later.of(one) }, settings));
}

function warningsAbout(byWorkload: Replay[][], { from }: Period, { profile }: Settings): string[] {
  const warnings: string[] = [];
  const { window } = PROFILES[profile];
  const longest = byWorkload.flat().reduce((most, { stepsLearnt }) => Math.max(most, stepsLearnt), 0) * STEP;
  if (longest < window * FULL_ENOUGH) {
    warnings.push(
      `Before ${formatTime(from)} there are at most ${(longest / DAY).toFixed(1)} days of usage to learn from, and the ` +
        `${profile} profile reads ${window / DAY}. Fewer --days or --periods leave more.`,
    );
  }
  const leftOut = byWorkload.filter((replays) => replays.length === 0).length;
  if (leftOut > 0) {
    warnings.push(
      `Left out of the period from ${formatTime(from)}, with under an hour of usage before it or none in it: ` +
        `${countOf(leftOut, 'workload')}.`,
    );
  }
  return warnings;
}

async function explainNothing(source: UsageSource, { namespaces }: BacktestRequest, period: Period): Promise<string> {
  const now = { until: period.to, namespaces };
  const isEmpty = (await source.readInventory(now)).workloads.length === 0;
  return [
    `No container has an hour of usage before ${formatTime(period.from)} and any from then to ${formatTime(period.to)}. ` +
      'Give fewer --days or --periods, or another --until.',
    ...(isEmpty ? [await source.explainNoData(now)] : []),
  ].join('\n');
}
