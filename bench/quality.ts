// Backtests the strategies on a real trace, and prints their ratios to KRR's rule beside the targets.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { openUsageFile } from '../adapters/usage-file/source.ts';
import { periodsUntil } from '../domain/backtest/periods.ts';
import { MEASURES, scoresOf } from '../domain/backtest/scores.ts';
import { compareText, unique } from '../domain/collections.ts';
import { DEFAULT_SETTINGS, PROFILES, STEP } from '../domain/rightsizing/profiles.ts';
import { alignUp, DAY } from '../domain/time.ts';
import { replayCluster } from '../services/backtest/replay-cluster.ts';

const DAYS_HELD = 7;
const TARGETS = {
  cpuReserved: 1.02,
  cpuTimeAbove: 0.6,
  cpuDemandAbove: 1.25,
  memoryReserved: 1.02,
  memoryDaysAbove: 0.7,
};

const folder = resolve(process.env.ALLOT_TRACES || 'traces');
const usage = ['usage.csv.gz', 'usage.csv'].map((name) => join(folder, name)).find(existsSync);

const rowOf = (cell) => Object.fromEntries(MEASURES.map((measure) => [measure, cell(measure)]));

async function measure() {
  const { source, firstSample, lastSample } = await openUsageFile({ usage, requestsAreOptional: true });
  const learntUntil = alignUp(firstSample, STEP) - STEP + PROFILES.production.window;
  const count = Math.floor((alignUp(lastSample, STEP) - learntUntil) / (DAYS_HELD * DAY));
  if (count < 1) throw new Error(`${usage} is too short: the benchmark learns on 14 days and scores the next 7.`);
  const periods = periodsUntil(learntUntil + count * DAYS_HELD * DAY, DAYS_HELD, count);
  const { replays } = await replayCluster(source, { periods, namespaces: [], settings: DEFAULT_SETTINGS });

  // Every third series by name was kept out of the tuning of the adaptive strategy.
  const names = unique(replays.map(({ container }) => container)).sort(compareText);
  const heldOut = new Set(names.filter((_, index) => index % 3 === 2));
  const ratios = (rule, isIncluded = () => true) =>
    scoresOf(replays.filter(isIncluded), count).find((score) => score.rule === rule).relativeToKrr;
  const printed = (figures) => rowOf((one) => (figures[one] === null ? '-' : Number(figures[one].toFixed(3))));
  const adaptive = ratios('adaptive');

  console.log(`${usage}: ${names.length} series, ${count} x ${DAYS_HELD} days scored. Ratios to KRR's rule:`);
  console.table({
    "VPA's rule": printed(ratios('vpa')),
    percentile: printed(ratios('percentile')),
    'adaptive, tuning series': printed(ratios('adaptive', ({ container }) => !heldOut.has(container))),
    'adaptive, held-out series': printed(ratios('adaptive', ({ container }) => heldOut.has(container))),
    'adaptive, all series': printed(adaptive),
    'target, at most': TARGETS,
    result: rowOf((one) => (adaptive[one] === null ? '-' : adaptive[one] <= TARGETS[one] ? 'met' : 'MISSED')),
  });
  if (names.every((name) => name.includes('/bb-'))) {
    console.log(
      'Data: Bitbrains IT Services Inc., GWA-T-12 "Rnd", Grid Workloads Archive (Shen, van Beek and Iosup, CCGrid 2015).',
    );
  }
}

if (usage) await measure();
else {
  console.log(
    `Quality is not measured: ${folder} has no usage.csv.gz or usage.csv.\n` +
      'Set ALLOT_TRACES to a folder with such a file, of three weeks or more, with the columns\n' +
      'series,timestamp,cpu_cores,memory_bytes. The published figures are from the Bitbrains trace GWA-T-12 of the\n' +
      'Grid Workloads Archive; docs/performance.md says which part of it.',
  );
}
