import type { WorkloadRef } from '../../../../generated/models.ts';
import {
  lastSeen,
  readObservedSeries,
  type ObservedSeries,
} from '../../../../platform/adapters/prometheus/observed-series.ts';
import {
  fromExporter,
  inStep,
  LONGEST_SCRAPE_INTERVAL,
  METRICS,
} from '../../../../platform/adapters/prometheus/promql.ts';
import type { CacheOptions, Query, Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { podKey, prefixesOf, type Selection } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy, sumOf, unique } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { endOf, gridCovering, type Grid } from '../../../../platform/domain/series.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { ownershipKey, ownershipsIn, OWNER_METRICS, type Ownership } from './owners.ts';
import { shardsFor } from './shards.ts';

/** Under this share of the namespaces' pods, a query names the pods that it wants. */
const NARROW_BELOW = 0.75;
/** A guess at the share of the listed pods that have completed. */
const COMPLETED_SHARE = 0.1;

/** Every pod of some namespaces over a period, the dead ones included. */
export interface PodHistory {
  selection: Selection;
  grid: Grid;
  ownerships: Ownership[];
  /** When a container of each pod last ended, where kube-state-metrics said so to the last. */
  completions: Map<string, number>;
}

export async function readPodHistory(reader: Reader, query: Omit<Query, 'expression'>): Promise<PodHistory> {
  const [ownerships, ends] = await Promise.all([
    readOwnerships(reader, query),
    readObservedSeries(reader, {
      ...query,
      expression: inStep('last', fromExporter(METRICS.podCompletion)),
      expectedSeries: query.expectedSeries * COMPLETED_SHARE,
      history: {},
    }),
  ]);
  const byPod = groupBy(ownerships, ownershipKey);
  // A container that is about to be restarted has a completion time for a moment.
  const final = ends.filter(({ labels, last }) => last >= lastSeen(byPod.get(podKey(labels)) ?? []));
  const completions = new Map(final.sort((a, b) => a.value - b.value).map((end) => [podKey(end.labels), end.value]));
  return { selection: query.selection, grid: query.grid, ownerships, completions };
}

export async function readOwnerships(reader: Reader, query: Omit<Query, 'expression'>): Promise<Ownership[]> {
  const { selection, grid } = query;
  const observed = await readObservedSeries(reader, {
    ...query,
    expression: inStep('last', fromExporter(OWNER_METRICS)),
    history: {},
  });
  const ownerships = ownershipsIn(observed);
  const contested = [...groupBy(ownerships, ownershipKey).values()].filter(isContested).flat();
  if (contested.length === 0 || grid.step > HOUR) return ownerships;

  // A name that changed owner is looked at closely, so that each side keeps its own steps.
  const closely = await readObservedSeries(reader, {
    expression: inStep('last', fromExporter(METRICS.podOwner)),
    selection: { ...selection, podPrefixes: prefixesOf(contested.map(({ pod }) => [pod])) },
    grid: gridCovering(grid.start - HOUR + 1, endOf(grid), LONGEST_SCRAPE_INTERVAL),
    expectedSeries: contested.length,
    history: { shards: shardsFor(contested.map(({ owner, pod }) => ({ namespace: owner.namespace, names: [pod] }))) },
  });
  const keys = new Set(contested.map(ownershipKey));
  const isRead = ({ labels }: ObservedSeries): boolean =>
    labels.__name__ === METRICS.podOwner && keys.has(podKey(labels));
  return ownershipsIn([...observed.filter((one) => !isRead(one)), ...closely.filter(isRead)]);
}

function isContested(ownerships: Ownership[]): boolean {
  return unique(ownerships.map(({ owner }) => workloadKey(owner))).length > 1;
}

/** Which of some workloads a pod's series belongs to at a time. */
export class Membership {
  /** What to ask the store for. It may match more pods than these workloads have. */
  readonly selection: Selection;
  readonly expectedSeries: number;
  readonly workloads: readonly WorkloadRef[];
  /** History is kept for whole namespaces, since the workloads of a batch differ from run to run. */
  readonly wholeNamespaces: CacheOptions;
  readonly #pods: Map<string, Ownership[]>;
  readonly #history: PodHistory;
  readonly #wanted: Map<string, WorkloadRef>;
  readonly #ownerships: Map<string, Ownership[]>;
  readonly #namespaces = new Map<string, Pick<Ownership, 'first' | 'last'>>();

  constructor(history: PodHistory, workloads: readonly WorkloadRef[]) {
    this.workloads = workloads;
    this.#history = history;
    this.#wanted = new Map(workloads.map((workload) => [workloadKey(workload), workload]));
    this.#ownerships = groupBy(history.ownerships, ownershipKey);
    for (const { owner, first, last } of history.ownerships) {
      const seen = this.#namespaces.get(owner.namespace) ?? { first, last };
      this.#namespaces.set(owner.namespace, { first: Math.min(seen.first, first), last: Math.max(seen.last, last) });
    }

    const namespaces = new Set(workloads.map(({ namespace }) => namespace));
    const nearby = history.ownerships.filter(({ owner }) => namespaces.has(owner.namespace));
    const own = nearby.filter(({ owner }) => this.#wanted.has(workloadKey(owner)));
    this.#pods = groupBy(own, ({ owner }) => workloadKey(owner));
    const pods = [...this.#pods.values()].map((ownerships) => ownerships.map(({ pod }) => pod));
    const podPrefixes = own.length < nearby.length * NARROW_BELOW ? prefixesOf(pods) : undefined;
    this.selection = { ...history.selection, namespaces: [...namespaces], podPrefixes };

    const { step, length } = history.grid;
    const seriesOf = (ownerships: Ownership[]): number =>
      2 * Math.max(sumOf(ownerships, ({ first, last }) => last - first + step) / (step * length), workloads.length);
    this.expectedSeries = seriesOf(own);
    this.wholeNamespaces = { expectedSeries: seriesOf(nearby) };
  }

  /** For a query that few workloads need. With the workload's name among them, a prefix outlasts a rollout. */
  ownShards(): CacheOptions {
    const groups = this.workloads.map((workload) => ({
      namespace: workload.namespace,
      names: [workload.name, ...(this.#pods.get(workloadKey(workload)) ?? []).map(({ pod }) => pod)],
    }));
    return { shards: shardsFor(groups) };
  }

  /** The same history, for some of the workloads. */
  narrow(workloads: readonly WorkloadRef[]): Membership {
    return new Membership(this.#history, workloads);
  }

  /** Undefined for the series of other pods. A step of `step` seconds that two owners share belongs to neither. */
  ownerOf(labels: Labels, step: number): ((time: number) => WorkloadRef | undefined) | undefined {
    const ownerships = this.#claimsOn(labels);
    const workload = this.workloadOf(labels);
    if (!workload) return undefined;
    // A pod with one owner is that owner's even while kube-state-metrics was down.
    if (!isContested(ownerships)) return () => workload;
    return (time) => {
      const holders = ownerships.filter(({ first, last }) => first <= time && last > time - step);
      return isContested(holders) ? undefined : this.#workloadOf(holders[0]);
    };
  }

  /** One of these workloads that the pod belonged to at some time. */
  workloadOf(labels: Labels): WorkloadRef | undefined {
    return this.#workloadOf(this.#claimsOn(labels).find((ownership) => this.#workloadOf(ownership)));
  }

  /** The end of the step in which kube-state-metrics first listed the pod. */
  firstSeen(labels: Labels): number {
    return Math.min(...this.#claimsOn(labels).map(({ first }) => first));
  }

  /** Whether the pod was created after this time, as opposed to being there when the store's history begins. */
  isBornAfter(labels: Labels, time: number): boolean {
    const owner = this.#claimsOn(labels)[0]?.owner;
    const firstSeen = this.firstSeen(labels);
    if (!owner || firstSeen <= time) return false;
    return (
      traitsOf(owner.kind).runsToCompletion || firstSeen > (this.#namespaces.get(owner.namespace)?.first ?? Infinity)
    );
  }

  /** Whether no later pod can have had the same name. */
  hasUniqueName(labels: Labels): boolean {
    const ownerships = this.#claimsOn(labels);
    return !isContested(ownerships) && !traitsOf(ownerships[0]?.owner.kind).reusesPodNames;
  }

  get hasCompletedPods(): boolean {
    return [...this.#pods.values()].flat().some((ownership) => this.#history.completions.has(ownershipKey(ownership)));
  }

  completionOf(labels: Labels): number | undefined {
    return this.#history.completions.get(podKey(labels));
  }

  /** By when the pod had completed, or was no longer listed while its neighbours were. Infinity if neither. */
  endOf(labels: Labels): number {
    const ownerships = this.#claimsOn(labels);
    const last = lastSeen(ownerships);
    const isUnlisted = last < (this.#namespaces.get(ownerships[0]?.owner.namespace ?? '')?.last ?? -Infinity);
    return this.completionOf(labels) ?? (isUnlisted ? last : Infinity);
  }

  #claimsOn(labels: Labels): Ownership[] {
    return this.#ownerships.get(podKey(labels)) ?? [];
  }

  #workloadOf(ownership: Ownership | undefined): WorkloadRef | undefined {
    return ownership && this.#wanted.get(workloadKey(ownership.owner));
  }
}
