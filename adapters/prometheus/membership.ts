import { groupBy, sumOf, unique } from '../../domain/collections.ts';
import { endOf, gridCovering, type Grid } from '../../domain/rightsizing/series.ts';
import { workloadKey } from '../../domain/rightsizing/workload.ts';
import { HOUR } from '../../domain/time.ts';
import type { WorkloadRef } from '../../generated/models.ts';
import type { Keeping } from './history.ts';
import { claimKey, claimsIn, OWNER_METRICS, podKey, type Claim } from './owners.ts';
import { fromExporter, inStep, LONGEST_SCRAPE_INTERVAL, METRICS } from './promql.ts';
import type { Query, Reader } from './reader.ts';
import type { Labels } from './replies.ts';
import { prefixesOf, type Selection } from './selection.ts';
import { shelvesFor } from './shelves.ts';
import { readSightings, type Sighting } from './sightings.ts';

/** Under this share of the namespaces' pods, a query names the pods that it wants. */
const NARROW_BELOW = 0.75;

/** Every pod of some namespaces over a period, the dead ones included. */
export interface PodHistory {
  selection: Selection;
  grid: Grid;
  claims: Claim[];
}

export async function readPodHistory(reader: Reader, query: Omit<Query, 'expression'>): Promise<PodHistory> {
  const { selection, grid } = query;
  const sightings = await readSightings(reader, {
    ...query,
    expression: inStep('last', fromExporter(OWNER_METRICS)),
    history: {},
  });
  const claims = claimsIn(sightings);
  const contested = [...groupBy(claims, claimKey).values()].filter(isContested).flat();
  if (contested.length === 0 || grid.step > HOUR) return { selection, grid, claims };

  // A name that changed owner is looked at closely, so that each side keeps its own steps.
  const closely = await readSightings(reader, {
    expression: inStep('last', fromExporter(METRICS.podOwner)),
    selection: { ...selection, podPrefixes: prefixesOf(contested.map(({ pod }) => [pod])) },
    grid: gridCovering(grid.start - HOUR + 1, endOf(grid), LONGEST_SCRAPE_INTERVAL),
    expectedSeries: contested.length,
    history: { shelves: shelvesFor(contested.map(({ owner, pod }) => ({ namespace: owner.namespace, names: [pod] }))) },
  });
  const keys = new Set(contested.map(claimKey));
  const isRead = ({ labels }: Sighting): boolean => labels.__name__ === METRICS.podOwner && keys.has(podKey(labels));
  return { selection, grid, claims: claimsIn([...sightings.filter((one) => !isRead(one)), ...closely.filter(isRead)]) };
}

function isContested(claims: Claim[]): boolean {
  return unique(claims.map(({ owner }) => workloadKey(owner))).length > 1;
}

/** Which of some workloads a pod's series belongs to at a time. */
export class Membership {
  /** What to ask the store for. It may match more pods than these workloads have. */
  readonly selection: Selection;
  readonly expectedSeries: number;
  readonly workloads: readonly WorkloadRef[];
  /** History is kept for whole namespaces, since the workloads of a batch differ from run to run. */
  readonly wholeNamespaces: Keeping;
  readonly #pods: Map<string, Claim[]>;
  readonly #history: PodHistory;
  readonly #wanted: Map<string, WorkloadRef>;
  readonly #claims: Map<string, Claim[]>;
  readonly #namespaceFirstSeen = new Map<string, number>();

  constructor(history: PodHistory, workloads: readonly WorkloadRef[]) {
    this.workloads = workloads;
    this.#history = history;
    this.#wanted = new Map(workloads.map((workload) => [workloadKey(workload), workload]));
    this.#claims = groupBy(history.claims, claimKey);
    for (const { owner, first } of history.claims) {
      const earliest = this.#namespaceFirstSeen.get(owner.namespace) ?? first;
      this.#namespaceFirstSeen.set(owner.namespace, Math.min(earliest, first));
    }

    const namespaces = new Set(workloads.map(({ namespace }) => namespace));
    const nearby = history.claims.filter(({ owner }) => namespaces.has(owner.namespace));
    const own = nearby.filter(({ owner }) => this.#wanted.has(workloadKey(owner)));
    this.#pods = groupBy(own, ({ owner }) => workloadKey(owner));
    const pods = [...this.#pods.values()].map((claims) => claims.map(({ pod }) => pod));
    const podPrefixes = own.length < nearby.length * NARROW_BELOW ? prefixesOf(pods) : undefined;
    this.selection = { ...history.selection, namespaces: [...namespaces], podPrefixes };

    const { step, length } = history.grid;
    const seriesOf = (claims: Claim[]): number =>
      2 * Math.max(sumOf(claims, ({ first, last }) => last - first + step) / (step * length), workloads.length);
    this.expectedSeries = seriesOf(own);
    this.wholeNamespaces = { expectedSeries: seriesOf(nearby) };
  }

  /** For a query that few workloads need. With the workload's name among them, a prefix outlasts a rollout. */
  ownShelves(): Keeping {
    const groups = this.workloads.map((workload) => ({
      namespace: workload.namespace,
      names: [workload.name, ...(this.#pods.get(workloadKey(workload)) ?? []).map(({ pod }) => pod)],
    }));
    return { shelves: shelvesFor(groups) };
  }

  /** The same history, for some of the workloads. */
  narrow(workloads: readonly WorkloadRef[]): Membership {
    return new Membership(this.#history, workloads);
  }

  /** Undefined for the series of other pods. A step of `step` seconds that two owners share belongs to neither. */
  ownerOf(labels: Labels, step: number): ((time: number) => WorkloadRef | undefined) | undefined {
    const claims = this.#claims.get(podKey(labels)) ?? [];
    const workload = this.#workloadOf(claims.find((claim) => this.#workloadOf(claim)));
    if (!workload) return undefined;
    // A pod with one owner is that owner's even while kube-state-metrics was down.
    if (!isContested(claims)) return () => workload;
    return (time) => {
      const holders = claims.filter(({ first, last }) => first <= time && last > time - step);
      return isContested(holders) ? undefined : this.#workloadOf(holders[0]);
    };
  }

  /** Whether the pod was created after this time, as opposed to being there when the store's history begins. */
  isBornAfter(labels: Labels, time: number): boolean {
    const claims = this.#claims.get(podKey(labels)) ?? [];
    const owner = claims[0]?.owner;
    const firstSeen = Math.min(...claims.map(({ first }) => first));
    if (!owner || firstSeen <= time) return false;
    return owner.kind === 'CronJob' || firstSeen > (this.#namespaceFirstSeen.get(owner.namespace) ?? Infinity);
  }

  #workloadOf(claim: Claim | undefined): WorkloadRef | undefined {
    return claim && this.#wanted.get(workloadKey(claim.owner));
  }
}
