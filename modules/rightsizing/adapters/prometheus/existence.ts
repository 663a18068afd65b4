// Which workloads exist. One without pods may have been deleted, or be scaled to zero, or be between two runs.
import type { WorkloadRef } from '../../../../generated/models.ts';
import {
  atTheLeast,
  lastSeen,
  overWindow,
  readRecent,
  readObservedSeries,
  type ObservedSeries,
} from '../../../../platform/adapters/prometheus/observed-series.ts';
import {
  countBy,
  fromExporter,
  inStep,
  LONGEST_SCRAPE_INTERVAL,
  METRICS,
  type Expression,
} from '../../../../platform/adapters/prometheus/promql.ts';
import type { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { subject, type Selection } from '../../../../platform/adapters/prometheus/selection.ts';
import { getOrCreate, groupBy, unique } from '../../../../platform/domain/collections.ts';
import { DESCRIPTORS, traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import { DAY, HOUR } from '../../../../platform/domain/time.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { readOwnerships } from './membership.ts';
import { grouped, ownerIn, ownershipKey, type Ownership } from './owners.ts';
import { Pods } from './templates.ts';

/** Allow-lists differ in which of them they keep. */
export const OBJECT_METRICS = DESCRIPTORS.flatMap(({ series }) => series?.metrics ?? []);
const SCHEDULE_METRICS = DESCRIPTORS.flatMap(({ series, runsToCompletion }) =>
  runsToCompletion && series ? series.metrics : [],
);

/** A series that is this far behind the others may only have missed a scrape. */
const TOLERANCE = 2 * LONGEST_SCRAPE_INTERVAL;
/** Where only pods show a workload, it is gone after twice its longest pause and this much more. */
const GRACE = 12 * HOUR;

export interface Existing {
  workload: WorkloadRef;
  ownerships: Ownership[];
  /** All of its pods ended before the lookback. */
  isDormant: boolean;
}

interface Traces {
  workload: WorkloadRef;
  ownerships: Ownership[];
  /** When each was last seen: a series that lasts as long as the object, one of its Jobs, a pod in cAdvisor. */
  object: number;
  job: number;
  running: number;
}

export class Existence {
  readonly #reader: Reader;
  readonly #selection: Selection;
  readonly #window: number;
  readonly #cronJobs: ObservedSeries[];
  readonly #leftOut: Record<'deleted' | 'idle', WorkloadRef[]> = { deleted: [], idle: [] };
  #exporterLastSeen?: Promise<number>;

  private constructor(reader: Reader, selection: Selection, window: number, cronJobs: ObservedSeries[]) {
    this.#reader = reader;
    this.#selection = selection;
    this.#window = window;
    this.#cronJobs = cronJobs;
  }

  /** CronJobs are looked for in the whole window, since between two runs there may be no trace of one. */
  static async read(reader: Reader, selection: Selection, window: number): Promise<Existence> {
    const labels = ['__name__', 'namespace', 'exported_namespace', 'cronjob', 'owner_kind', 'owner_name'];
    const expression = countBy(labels, inStep('last', fromExporter([METRICS.jobOwner, ...SCHEDULE_METRICS])));
    const query = { expression, selection, ...overWindow(reader.until, window), expectedSeries: 1 };
    const cronJobs = (await readObservedSeries(reader, query)).map((series) => atTheLeast(series, reader.until));
    return new Existence(reader, selection, window, cronJobs);
  }

  /** Those that had a CronJob. */
  get namespaces(): string[] {
    return unique(this.#cronJobs.flatMap(({ labels }) => objectOf(labels)?.namespace ?? []));
  }

  /** The workloads of these namespaces that exist and had a pod, given their owners and the series of the lookback. */
  async among(namespaces: string[], ownerships: Ownership[], observed: ObservedSeries[]): Promise<Existing[]> {
    const { until } = this.#reader;
    const cronJobs = this.#cronJobs.filter(({ labels }) => namespaces.includes(subject(labels, 'namespace')));
    const all = tracesIn(ownerships, [...observed, ...cronJobs]);
    // The pods that kube-state-metrics lists may all have finished long ago.
    const isActive = (traces: Traces): boolean =>
      lastSeen(traces.ownerships) >= until - TOLERANCE && traces.running > -Infinity;
    const existing = all
      .filter(isActive)
      .map(({ workload, ownerships }) => ({ workload, ownerships, isDormant: false }));
    const resting = all.filter((traces) => !isActive(traces));
    if (resting.length === 0) return existing;

    const [earlier, now] = await Promise.all([this.#earlierClaims(resting), this.#whenLastHeard()]);
    for (const traces of resting) {
      const { workload } = traces;
      const own = [...traces.ownerships, ...(earlier.get(workloadKey(workload)) ?? [])];
      if (isDeleted({ ...traces, ownerships: own }, now)) {
        if (own.length > 0) this.#leftOut.deleted.push(workload);
      } else if (own.length === 0) this.#leftOut.idle.push(workload);
      else existing.push({ workload, ownerships: own, isDormant: traces.ownerships.length === 0 });
    }
    return existing;
  }

  /** Of what `among` has left out so far. */
  warnings(): string[] {
    const say = (workloads: WorkloadRef[], reason: string): string[] => {
      const names = listSome(workloads.map(workloadKey).sort());
      return workloads.length > 0 ? [`Not sized: ${countOf(workloads.length, 'workload')} ${reason} (${names}).`] : [];
    };
    return [
      ...say(this.#leftOut.deleted, 'that kube-state-metrics no longer lists'),
      ...say(this.#leftOut.idle, `without a pod in the last ${countOf(Math.round(this.#window / DAY), 'day')}`),
    ];
  }

  async #earlierClaims(resting: Traces[]): Promise<Map<string, Ownership[]>> {
    const { until } = this.#reader;
    const namespaces = unique(resting.map(({ workload }) => workload.namespace));
    const ownerships = await readOwnerships(this.#reader, {
      selection: { ...this.#selection, namespaces },
      grid: overWindow(until, this.#window).grid,
      expectedSeries: 100 * namespaces.length,
    });
    return byOwner(ownerships.map((ownership) => atTheLeast(ownership, until)));
  }

  /** From any namespace, so that neither an outage nor a deleted namespace passes for the other. */
  #whenLastHeard(): Promise<number> {
    const everywhere = { selection: { cluster: this.#selection.cluster }, expectedSeries: 1 };
    const count = (expression: Expression): Expression => countBy([], expression);
    this.#exporterLastSeen ??= readRecent(this.#reader, fromExporter(METRICS.podOwner), everywhere, count).then(
      lastSeen,
    );
    return this.#exporterLastSeen;
  }
}

function tracesIn(ownerships: Ownership[], observed: ObservedSeries[]): Traces[] {
  const all = new Map<string, Traces>();
  const of = (workload: WorkloadRef): Traces =>
    getOrCreate(all, workloadKey(workload), () => ({
      workload,
      ownerships: [],
      object: -Infinity,
      job: -Infinity,
      running: -Infinity,
    }));
  const pods = new Pods(observed);
  for (const own of byOwner(ownerships).values()) {
    const owner = own[0]?.owner;
    if (owner) Object.assign(of(owner), { ownerships: own, running: pods.lastRunning(own) });
  }
  for (const { labels, last } of observed) {
    const workload = objectOf(labels);
    if (!workload) continue;
    // A Deployment always keeps a ReplicaSet, but a CronJob need not keep a Job.
    const trace = labels.__name__ === METRICS.jobOwner ? 'job' : 'object';
    of(workload)[trace] = Math.max(of(workload)[trace], last);
  }
  return [...all.values()];
}

/** Once a pod's name has passed to another owner, its series describe that one. */
function byOwner(ownerships: Ownership[]): Map<string, Ownership[]> {
  const kept = [...groupBy(ownerships, ownershipKey).values()].flatMap((ofPod) => {
    const last = lastSeen(ofPod);
    const holders = ofPod.filter((ownership) => ownership.last === last).map(({ owner }) => workloadKey(owner));
    return ofPod.filter(({ owner }) => holders.includes(workloadKey(owner)));
  });
  return groupBy(kept, ({ owner }) => workloadKey(owner));
}

/** The workload whose existence a series shows. */
function objectOf(labels: Labels): WorkloadRef | undefined {
  const { __name__: metric = '' } = labels;
  if (metric === METRICS.replicaSetOwner || metric === METRICS.jobOwner) {
    const owner = ownerIn(labels);
    return owner && grouped(owner);
  }
  const { kind, series } = DESCRIPTORS.find((one) => one.series?.metrics.includes(metric)) ?? {};
  const name = series && labels[series.label];
  return kind && name ? { namespace: subject(labels, 'namespace'), kind, name } : undefined;
}

/** `now` is when kube-state-metrics was last heard from, so nothing ends during an outage. */
function isDeleted({ workload, ownerships, object, job, running }: Traces, now: number): boolean {
  const listed = Math.max(lastSeen(ownerships), job);
  const last = Math.max(listed, object, running);
  if (last >= now - TOLERANCE) return false;
  // Pods that went on long after the object's series ended show that the store dropped the metric.
  if (object >= listed - HOUR) return true;
  return now - last > 2 * longestPause(workload, ownerships) + GRACE;
}

function longestPause({ kind }: WorkloadRef, ownerships: Ownership[]): number {
  // The pods of finished runs linger, so only their starts show a schedule. A single run shows none.
  const runs = traitsOf(kind).runsToCompletion;
  if (runs && unique(ownerships.map(ownershipKey)).length < 2) return Infinity;
  let [longest, end] = [0, Infinity];
  for (const [index, { first, last }] of ownerships.toSorted((a, b) => a.first - b.first).entries()) {
    longest = Math.max(longest, first - end);
    end = runs ? first : Math.max(index === 0 ? last : end, last);
  }
  return longest;
}
