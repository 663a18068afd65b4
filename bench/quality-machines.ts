// Backtests the strategies on a usage file of three weeks or more.
import { openUsageFile } from '../modules/rightsizing/adapters/usage-file/source.ts';
import { replayCluster } from '../modules/rightsizing/cli/backtest/replay-cluster.ts';
import { periodsUntil } from '../modules/rightsizing/domain/backtest/replay.ts';
import { MEASURES, scoresOf, totalOf } from '../modules/rightsizing/domain/backtest/scores.ts';
import { DEFAULT_SETTINGS, PROFILES, STEP } from '../modules/rightsizing/domain/sizing/profiles.ts';
import { mapInventory } from '../modules/rightsizing/domain/sizing/usage-source.ts';
import { unique } from '../platform/domain/collections.ts';
import { alignUp, DAY } from '../platform/domain/time.ts';

const DAYS_HELD = 7;
const TARGETS = {
  cpuReserved: 1.02,
  cpuTimeAbove: 0.38,
  cpuDemandAbove: 1.02,
  memoryReserved: 0.99,
  memoryDaysAbove: 0.67,
};
/** Beyond any need, so that every limit that is scored is one that Allot set. */
const AMPLE = { memory: 2 ** 42 };

const rowOf = (cell) => Object.fromEntries(MEASURES.filter((one) => one in TARGETS).map((one) => [one, cell(one)]));

export async function measureMachines(usage) {
  const { source, firstSample, lastSample } = await openUsageFile({ usage, requestsAreOptional: true });
  const learntUntil = alignUp(firstSample, STEP) - STEP + PROFILES.production.window;
  const count = Math.floor((alignUp(lastSample, STEP) - learntUntil) / (DAYS_HELD * DAY));
  if (count < 1) throw new Error(`${usage} is too short: the benchmark learns on 14 days and scores the next 7.`);
  const periods = periodsUntil(learntUntil + count * DAYS_HELD * DAY, DAYS_HELD, count);
  const request = { periods, namespaces: [], settings: DEFAULT_SETTINGS };
  const { replays } = await replayCluster(source, request);

  const names = unique(replays.map(({ container }) => container));
  const ratios = (rule) => scoresOf(replays, count).find((score) => score.rule === rule).relativeToKrr;
  const printed = (rule) => rowOf((one) => Number(ratios(rule)[one]?.toFixed(3)));
  console.log(`${usage}: ${names.length} series, ${count} x ${DAYS_HELD} days scored. Ratios to KRR's rule:`);
  console.table({
    "VPA's rule": printed('vpa'),
    percentile: printed('percentile'),
    adaptive: printed('adaptive'),
    'target, at most': TARGETS,
    result: rowOf((one) => (ratios('adaptive')[one] <= TARGETS[one] ? 'met' : 'MISSED')),
  });

  const paired = (await replayCluster(withEqualPairs(source), request)).replays;
  const weeksAbove = (rule) => totalOf(paired, rule, 'memory', 'aboveLimit');
  const lowered = paired.filter(({ outcomes }) => outcomes.adaptive.reserved < AMPLE.memory);
  const reserved = (rule) => totalOf(lowered, rule, 'memory', 'reserved');
  const row = (rule) => ({
    'weeks above the limit': weeksAbove(rule),
    'memory reserved, where lowered': Number((reserved(rule) / reserved('krr')).toFixed(3)),
    'at most half': weeksAbove(rule) <= weeksAbove('krr') / 2 ? 'met' : 'MISSED',
  });
  console.log(`Where request and limit are equal. KRR's rule has ${weeksAbove('krr')} weeks above its limit:`);
  console.table({ percentile: row('percentile'), adaptive: row('adaptive') });
  if (names.every((name) => name.includes('/bb-'))) {
    console.log(
      'Data: Bitbrains IT Services Inc., GWA-T-12 "Rnd", Grid Workloads Archive (Shen, van Beek and Iosup, CCGrid 2015).',
    );
  }
}

function withEqualPairs(source) {
  return mapInventory(source, async (inventory) => ({
    ...inventory,
    workloads: inventory.workloads.map((workload) => ({
      ...workload,
      containers: workload.containers.map((container) => ({ ...container, requests: AMPLE, limits: AMPLE })),
    })),
  }));
}
