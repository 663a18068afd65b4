// Looks minute by minute at the hours in which a container may have been killed for memory. Within one hour it may be
// killed, be given a higher limit, and restart for another cause.
import {
  fromExporter,
  LONGEST_SCRAPE_INTERVAL,
  METRICS,
  ofContainers,
  strictlyInStep,
  type Series,
} from '../../../../platform/adapters/prometheus/promql.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import {
  containerKey,
  forEachSample,
  merge,
  risesOf,
  type LabelledSamples,
  type Samples,
} from '../../../../platform/adapters/prometheus/samples.ts';
import { subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy, sumOf } from '../../../../platform/domain/collections.ts';
import { gridCovering, indexAt, timeAt, type Grid } from '../../../../platform/domain/series.ts';
import { alignDown, DAY, MINUTE } from '../../../../platform/domain/time.ts';
import { selectShards, shardsFor } from './shards.ts';
import type { Batch } from './signals.ts';

export const RESTARTS = [METRICS.restarts, METRICS.initRestarts];
/** A container that is never restarted, as in many Jobs, has only a current reason and no last one. */
export const CURRENT_REASONS: string[] = [METRICS.terminatedReason, METRICS.initTerminatedReason];
export const REASONS = [METRICS.lastTerminatedReason, METRICS.initLastTerminatedReason, ...CURRENT_REASONS];
const LIMITS = [METRICS.limits, METRICS.initLimits];
const STATUS = fromExporter([...RESTARTS, ...REASONS, ...LIMITS], 'reason=~"|OOMKilled"', 'resource=~"|memory"');

// In minutes, which are the steps here.
const SCRAPE = LONGEST_SCRAPE_INTERVAL / MINUTE;
/** The kubelet waits up to this long before a restart, unless the container has run for ten minutes. */
const BACK_OFF = 5;
const CRASH_LOOP = BACK_OFF + 10;

/** A container and a step in which it may have been killed. */
export interface KillCandidate {
  labels: Labels;
  time: number;
  /** How much its counters rose: of cAdvisor's OOM events, and of restarts while its reason was OOMKilled. */
  events?: number;
  restarts?: number;
  /** The reason shows for the first time, and that is known to be news. */
  isFirst?: boolean;
}

export interface Kill {
  labels: Labels;
  time: number;
  /** Bytes. */
  limit?: number;
}

/** One container's series, by the minute. */
type Timeline = Record<'restarts' | 'reasons' | 'limits' | 'events', Samples>;

/** The minutes between which a kill was first to be seen. */
type Moment = [from: number, to: number];

export async function readKills(batch: Batch, candidates: KillCandidate[], step: number): Promise<Kill[]> {
  const kills: Kill[] = [];
  // One day at a time, as history is kept, and each with only its own pods.
  for (const ofDay of groupBy(candidates, ({ time }) => alignDown(time - 1, DAY)).values()) {
    const times = ofDay.map(({ time }) => time).sort((a, b) => a - b);
    const [first = 0, last = 0] = [times[0], times.at(-1)];
    const grid = gridCovering(first - step - CRASH_LOOP * MINUTE, last + SCRAPE * MINUTE, MINUTE);
    const [status, events] = await Promise.all([
      readClosely(batch, STATUS, ofDay, grid),
      readClosely(
        batch,
        ofContainers(METRICS.oomEvents),
        ofDay.filter((one) => one.events),
        grid,
      ),
    ]);
    const byContainer = groupBy([...status, ...events], containerKey);
    for (const [key, own] of groupBy(ofDay, containerKey)) {
      const timeline = timelineOf(byContainer.get(key) ?? []);
      kills.push(...own.flatMap((candidate) => confirm(candidate, timeline, grid, step)));
    }
  }
  return kills;
}

async function readClosely(batch: Batch, series: Series, of: KillCandidate[], grid: Grid): Promise<LabelledSamples[]> {
  if (of.length === 0) return [];
  const pods = of.map(({ labels }) => ({ namespace: subject(labels, 'namespace'), names: [subject(labels, 'pod')] }));
  const shards = shardsFor(pods);
  return batch.reader.collect({
    expression: strictlyInStep('last', series),
    selection: selectShards(batch.members.selection, shards),
    grid,
    expectedSeries: 25 * shards.length,
    history: { shards },
  });
}

function timelineOf(series: LabelledSamples[]): Timeline {
  const of = (metrics: string[]): Samples =>
    merge(
      series.filter(({ labels }) => metrics.includes(labels.__name__ ?? '')),
      'max',
    );
  return { restarts: of(RESTARTS), reasons: of(REASONS), limits: of(LIMITS), events: of([METRICS.oomEvents]) };
}

function confirm(candidate: KillCandidate, timeline: Timeline, grid: Grid, step: number): Kill[] {
  const { labels, time, events, restarts, isFirst } = candidate;
  const [after, to] = [indexAt(grid, time - step), indexAt(grid, time)];
  const isWithin = (minute: number): boolean => minute > after && minute <= to;
  const counter = events ? timeline.events : timeline.restarts;
  const killed = new Set(timeline.reasons.indexes.filter((_, at) => timeline.reasons.values[at] === 1));
  // Only the hub's history has this step any more.
  if (!(events ? [...counter.indexes] : [...killed]).some(isWithin)) {
    return events || restarts || isFirst ? [{ labels, time }] : [];
  }

  const rises = risesOf(counter, counter.values[0] ?? 0);
  // What the minutes do not explain happened before the first scrape.
  const seen = sumOf(rises, ([minute, count]) => (isWithin(minute) ? count : 0));
  const start = counter.indexes.find(isWithin);
  if (start !== undefined && seen < (events ?? restarts ?? 0)) rises.set(start, 1);
  const minutes = [...rises.keys()].sort((a, b) => a - b);

  const moments = minutes.flatMap((minute, at): Moment[] => {
    if (!isWithin(minute)) return [];
    return events ? [[minute, minute]] : killBehind(minute, minutes[at - 1] ?? -Infinity, counter, killed);
  });
  const first = isFirst ? [...killed].find(isWithin) : undefined;
  if (first !== undefined) moments.push([first, first]);
  return moments.map((moment) => ({ labels, time: timeAt(grid, moment[1]), limit: limitAt(moment, timeline) }));
}

/** The kill that led to a restart, unless something else did. */
function killBehind(restart: number, previous: number, { indexes: scrapes }: Samples, killed: Set<number>): Moment[] {
  if (!killed.has(restart)) return [];
  const lastWell = scrapes.findLast((minute) => minute >= previous && minute < restart && !killed.has(minute));
  if (lastWell !== undefined) {
    const appeared = scrapes.find((minute) => minute > lastWell) ?? restart;
    return [[appeared, appeared]];
  }
  // The reason of an earlier kill may have lasted into the minute of a restart for another cause.
  const next = scrapes.find((minute) => minute > restart);
  if (next !== undefined && !killed.has(next) && scrapes[0] !== restart) return [];
  const mayHaveWaited = restart - previous <= CRASH_LOOP;
  return [[mayHaveWaited ? Math.max(previous + 1, restart - BACK_OFF) : restart, restart]];
}

/** The lowest since the scrape before. A limit that rose meanwhile rose because of the kill, and one that fell caused it. */
function limitAt([from, to]: Moment, { limits, restarts }: Timeline): number | undefined {
  const scrapes = merge([limits, restarts], 'max').indexes;
  const before = scrapes.findLast((minute) => minute < from && minute >= from - SCRAPE) ?? from;
  // cAdvisor may see a new pod before kube-state-metrics does.
  const isListed = scrapes.some((minute) => minute >= before && minute <= to);
  const end = isListed ? to : to + SCRAPE;
  let lowest: number | undefined;
  forEachSample(limits, (minute, limit) => {
    if (minute >= before && minute <= end && limit > 0) lowest = Math.min(lowest ?? limit, limit);
  });
  return lowest;
}
