// Brings realized savings up to the last whole hour, a day and a batch of workloads at a time. Each step commits by
// itself and only after the store has answered, so the work can stop anywhere and an outage leaves no figure behind.
import { setImmediate as yieldToOtherWork } from 'node:timers/promises';
import { readChanges } from '../../../../db/cost/savings/changes.ts';
import * as days from '../../../../db/cost/savings/days.ts';
import { fixHourlyRates, listRunRates } from '../../../../db/cost/savings/rates.ts';
import { databaseTime } from '../../../../db/database.ts';
import { listClusters, type ClusterRow } from '../../../../db/fleet/clusters.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import type { TimeRange } from '../../../../platform/domain/time-range.ts';
import { alignDown, DAY, HOUR, MINUTE } from '../../../../platform/domain/time.ts';
import { parseWorkloadKey } from '../../../../platform/domain/workload.ts';
import { workInLanes, type Lanes } from '../../../../platform/hub/lanes.ts';
import { readPodSamples } from '../../adapters/savings/replicas.ts';
import { hourlyBalances, type Balance } from '../../domain/savings/balance.ts';
import { mergeReadings, realizeDay, type PodSamples } from '../../domain/savings/day.ts';
import { SECOND_READING_AFTER } from '../../domain/savings/horizons.ts';
import { ratesOfHour, type HourlyRates } from '../../domain/savings/rates.ts';
import type { CostHub } from '../context.ts';

const WORKLOADS_PER_STEP = 1000;
const PACE = { atOnce: 4, slowAfter: 30, againAfter: MINUTE };
/** Seconds until another look at a cluster whose first run has not ended. */
const WAIT_FOR_RATES = 5;

/** The hours of one day that have ended. */
interface Step extends TimeRange {
  hub: CostHub;
  cluster: ClusterRow;
  isFinal: boolean;
  signal: AbortSignal;
}

interface Entry extends days.DueWorkload {
  balances: (Balance | undefined)[];
  podSamples: PodSamples;
}

export async function computeRealized(hub: CostHub, signal: AbortSignal): Promise<{ dueIn?: number }> {
  const outcome: { dueIn?: number } = {};
  const startDue = async (lanes: Lanes): Promise<void> => {
    const now = await databaseTime(hub.db);
    const horizon = { hour: alignDown(now, HOUR), finalBefore: alignDown(now - SECOND_READING_AFTER, DAY) };
    for (const cluster of await listClusters(hub.db, EVERYTHING)) {
      lanes.start(cluster.name, async () => {
        if ((await computeCluster(hub, cluster, horizon, signal)) === 'waiting') outcome.dueIn = WAIT_FOR_RATES;
      });
    }
  };
  const onError = (err: unknown, cluster: string): void => {
    if (signal.aborted) return;
    const message = 'realized savings are held up, and will be tried again';
    if (err instanceof SourceError) hub.log.warn({ cluster, error: err.message }, message);
    else hub.log.error({ cluster, err }, message);
  };
  await workInLanes({ ...PACE, startDue, onError }, signal);
  return outcome;
}

async function computeCluster(
  hub: CostHub,
  cluster: ClusterRow,
  horizon: days.Horizon,
  signal: AbortSignal,
): Promise<'done' | 'waiting'> {
  const { db } = hub;
  for (;;) {
    signal.throwIfAborted();
    const day = await days.findDueDay(db, cluster.name, horizon);
    if (day === undefined) return 'done';
    // An hour keeps the rates that it is first given, and the right ones are a moment away.
    if (await days.awaitsFirstRun(db, cluster.name)) return 'waiting';
    const due = await days.listDueWorkloads(db, { ...horizon, cluster: cluster.name, day, limit: WORKLOADS_PER_STEP });
    const to = Math.min(day + DAY, horizon.hour);
    await computeDay({ hub, cluster, signal, from: day, to, isFinal: day < horizon.finalBefore }, due);
    await yieldToOtherWork();
  }
}

async function computeDay(step: Step, due: days.DueWorkload[]): Promise<void> {
  const { hub, cluster, from, to, isFinal } = step;
  const entries = await withPodSamples(step, await withBalances(step, due));
  const rates = entries.some(isInForce) ? await ratesOf(step) : [];
  const unmeasured = entries.filter((entry) => firstUnmeasuredHour(entry) >= 0).map(({ id }) => id);
  const recommended = await days.readRecommendedReplicas(hub.db, unmeasured, to);

  const results = entries.map((entry): days.DayResult => ({
    ...entry,
    ...realizeDay({ ...entry, rates, recommendedReplicas: recommended.get(entry.id) }),
    since: isInForce(entry) ? from + entry.balances.findIndex(Boolean) * HOUR : undefined,
  }));
  await hub.db.transaction((tx) => days.storeDay(tx, { cluster: cluster.name, from, to, isFinal }, results));
}

async function withBalances({ hub, from, to }: Step, due: days.DueWorkload[]): Promise<Entry[]> {
  const existing = due.filter(({ endedAt }) => (endedAt ?? Infinity) > from).map(({ id }) => id);
  const changes = await readChanges(hub.db, existing, to);
  return due.map((workload) => ({
    ...workload,
    podSamples: workload.podSamples ?? [],
    balances: hourlyBalances(changes.get(workload.id) ?? [], from, (to - from) / HOUR).map((balance, hour) =>
      from + hour * HOUR < (workload.endedAt ?? Infinity) ? balance : undefined,
    ),
  }));
}

/** Asks for the hours that are not known yet, and for the whole day when it is read for the last time. */
async function withPodSamples({ hub, cluster, from, to, isFinal, signal }: Step, entries: Entry[]): Promise<Entry[]> {
  const wanted = entries.filter((entry) => (isFinal ? isInForce(entry) : firstUnmeasuredHour(entry) >= 0));
  const client = wanted.length > 0 ? await hub.fleet.datasources.clientOf(cluster.metrics.datasourceId) : undefined;
  if (!client) return entries;

  const keyOf = ({ id }: Entry): string => id.slice(cluster.name.length + 1);
  const skipped = isFinal ? 0 : Math.min(...wanted.map(firstUnmeasuredHour));
  const workloads = wanted.flatMap((entry) => parseWorkloadKey(keyOf(entry)) ?? []);
  const read = await readPodSamples(client, cluster.metrics, { workloads, from: from + skipped * HOUR, to, signal });
  const unread = Array<null>(skipped).fill(null);
  return entries.map((entry) => ({
    ...entry,
    podSamples: mergeReadings(entry.podSamples, [...unread, ...(read.get(keyOf(entry)) ?? [])]),
  }));
}

async function ratesOf({ hub, cluster, from, to }: Step): Promise<HourlyRates[]> {
  const runs = await listRunRates(hub.db, cluster.name);
  const offered = Array.from({ length: (to - from) / HOUR }, (_, hour) => ratesOfHour(runs, from + hour * HOUR));
  return fixHourlyRates(hub.db, cluster.name, { from, to }, offered);
}

function isInForce({ balances }: Entry): boolean {
  return balances.some(Boolean);
}

/** Of those with a change in force; -1 if there is none. */
function firstUnmeasuredHour({ balances, podSamples }: Entry): number {
  return balances.findIndex((balance, hour) => balance && (podSamples[hour] ?? null) === null);
}
