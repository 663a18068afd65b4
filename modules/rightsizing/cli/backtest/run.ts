import { printable } from '../../../../platform/cli/terminal.ts';
import { DAY, formatTime } from '../../../../platform/domain/time.ts';
import { periodsUntil } from '../../domain/backtest/replay.ts';
import { scoresOf, totalOf } from '../../domain/backtest/scores.ts';
import { DEFAULT_SETTINGS, PROFILES } from '../../domain/sizing/profiles.ts';
import type { BacktestFlags } from '../report/flags.ts';
import { openInput } from '../report/input.ts';
import { withProgressBar, type OnProgress } from '../report/progress.ts';
import { RENDERERS, type Backtest } from './formats.ts';
import { replayCluster } from './replay-cluster.ts';

export async function backtest(flags: BacktestFlags): Promise<void> {
  const result = await withProgressBar((onProgress) => compute(flags, onProgress));
  process.stdout.write(RENDERERS[flags.format](result));
  for (const warning of result.warnings) process.stderr.write(`warning: ${printable(warning)}\n`);
}

async function compute(flags: BacktestFlags, onProgress: OnProgress): Promise<Backtest> {
  const { profile } = flags;
  const input = await openInput(flags, Math.floor(Date.now() / 1000), { requestsAreOptional: true });
  const periods = periodsUntil(input.until, flags.days, flags.periods);
  const { replays, warnings } = await replayCluster(input.source, {
    periods,
    namespaces: input.namespaces,
    settings: { ...DEFAULT_SETTINGS, profile, memoryLimitEqualsRequest: flags.keepMemoryLimits ? false : undefined },
    onProgress,
  });
  return {
    cluster: input.cluster,
    profile,
    daysLearnt: PROFILES[profile].window / DAY,
    daysHeld: flags.days,
    periods: periods.map(({ from, to }) => ({ from: formatTime(from), to: formatTime(to) })),
    containers: new Set(replays.map(({ container }) => container)).size,
    cpuSamples: totalOf(replays, 'krr', 'cpu', 'steps'),
    memoryDays: totalOf(replays, 'krr', 'memory', 'days'),
    rules: scoresOf(replays, periods.length),
    warnings: [...input.warnings, ...warnings],
  };
}
