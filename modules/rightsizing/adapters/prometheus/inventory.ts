import { existsNow } from '../../../../platform/adapters/prometheus/diagnosis.ts';
import {
  atTheLeast,
  lastSeen,
  LOOKBACK,
  named,
  newest,
  overLookback,
  readRecent,
  readObservedSeries,
  type ObservedSeries,
} from '../../../../platform/adapters/prometheus/observed-series.ts';
import {
  AUTOSCALER_METRICS,
  countBy,
  fromExporter,
  GPU_METRICS,
  inStep,
  LONGEST_SCRAPE_INTERVAL,
  METRICS,
  ofContainers,
} from '../../../../platform/adapters/prometheus/promql.ts';
import type { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import { podKey, subject, type Selection } from '../../../../platform/adapters/prometheus/selection.ts';
import { compareText, groupBy, inBatches, sumOf, unique } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import { alignUp, HOUR } from '../../../../platform/domain/time.ts';
import { workloadKey, type Workload } from '../../../../platform/domain/workload.ts';
import type { Inventory } from '../../domain/sizing/usage-source.ts';
import { Autoscalers } from './autoscalers.ts';
import { Existence, OBJECT_METRICS, type Existing } from './existence.ts';
import { Gpus } from './gpus.ts';
import { describeNodeGroups } from './node-groups.ts';
import { Nodes } from './nodes.ts';
import { ownershipKey, ownershipsIn, OWNER_METRICS, type Ownership } from './owners.ts';
import { readPrices, type Prices } from './prices.ts';
import { selectShards, shardsFor } from './shards.ts';
import { containersOf, Pods, TEMPLATE_METRICS } from './templates.ts';

const PODS_PER_READ = 1000;
const SERIES_PER_POD = 12;
const POD_METRICS = [...TEMPLATE_METRICS, METRICS.podInfo];
const DESCRIBING_METRICS = [...OWNER_METRICS, ...OBJECT_METRICS, ...POD_METRICS, ...AUTOSCALER_METRICS, ...GPU_METRICS];

/** What is read once for all namespaces. */
interface Cluster {
  until: number;
  prices: Prices;
  nodes: Nodes;
  hasRestartPolicies: boolean;
}

export async function readInventory(reader: Reader, selection: Selection, window = LOOKBACK): Promise<Inventory> {
  const everywhere = { cluster: selection.cluster };
  const [podCounts, existence, prices, nodes, hasRestartPolicies] = await Promise.all([
    countPods(reader, selection),
    Existence.read(reader, selection, window),
    readPrices(reader, selection),
    Nodes.read(reader, everywhere, window),
    existsNow(reader, fromExporter(METRICS.initContainerInfo, 'restart_policy!=""'), everywhere),
  ]);
  const cluster = { until: reader.until, prices, nodes, hasRestartPolicies };
  const namespaces = unique([...podCounts.keys(), ...existence.namespaces]).sort(compareText);
  const podsIn = (namespace: string): number => podCounts.get(namespace) ?? 1;

  const workloads: Workload[][] = [];
  const unlisted: string[][] = [];
  const unconfirmed: Ownership[][] = [];
  for (const group of inBatches(namespaces, PODS_PER_READ, podsIn)) {
    const part = { ...selection, namespaces: group };
    const expectedSeries = sumOf(group, podsIn) * SERIES_PER_POD;
    const reads = [fromExporter(DESCRIBING_METRICS), ofContainers(METRICS.memory)];
    const observed = (
      await Promise.all(reads.map((series) => readRecent(reader, series, { selection: part, expectedSeries })))
    ).flat();
    const ownerships = ownershipsIn(observed);
    const existing = await existence.among(group, ownerships.filter(isSizable), observed);
    const dormant = existing.filter(({ isDormant }) => isDormant);
    workloads.push(describe(existing, [...observed, ...(await readLastPods(reader, selection, dormant))], cluster));
    unlisted.push(unclaimed(ownerships, observed));
    unconfirmed.push(ownerships.filter(({ lacks }) => lacks));
  }
  const warnings = [
    ...describeUnlisted(unlisted.flat()),
    ...describeUnconfirmed(unconfirmed.flat()),
    ...existence.warnings(),
  ];
  return { workloads: workloads.flat(), rates: prices.rates, warnings };
}

/** Roughly: it only decides how many namespaces are read together. One that has only workloads at rest counts 1. */
async function countPods(reader: Reader, selection: Selection): Promise<Map<string, number>> {
  const listed = fromExporter([METRICS.podOwner, METRICS.replicaSetOwner, ...OBJECT_METRICS]);
  const expression = countBy(['__name__', 'namespace', 'exported_namespace'], inStep('last', listed));
  const series = await reader.collect({ expression, selection, ...overLookback(reader.until), expectedSeries: 1 });
  const counts = new Map<string, number>();
  for (const { labels, values } of series) {
    const namespace = subject(labels, 'namespace');
    const pods = labels.__name__ === METRICS.podOwner ? values : [];
    if (namespace) counts.set(namespace, Math.max(counts.get(namespace) ?? 1, ...pods));
  }
  return counts;
}

/** The series of the last hour in which each of these workloads had pods. */
async function readLastPods(reader: Reader, { cluster }: Selection, dormant: Existing[]): Promise<ObservedSeries[]> {
  const byHour = groupBy(
    dormant.flatMap(({ ownerships }) => newest(ownerships)),
    ({ last }) => alignUp(last + 1, HOUR),
  );
  const observed: ObservedSeries[][] = [];
  for (const [hour, ownerships] of byHour) {
    const pods = ownerships.map(({ owner, pod }) => ({ namespace: owner.namespace, names: [pod] }));
    const shards = shardsFor(pods);
    const query = {
      selection: selectShards({ cluster }, shards),
      grid: { start: hour, step: HOUR, length: 1 },
      expectedSeries: ownerships.length * SERIES_PER_POD,
      history: { shards },
    };
    const reads = [fromExporter(POD_METRICS), ofContainers(METRICS.memory)].map((series) =>
      readObservedSeries(reader, { ...query, expression: inStep('last', series) }),
    );
    observed.push(...(await Promise.all(reads)));
  }
  return observed.flat().map((one) => atTheLeast(one, reader.until));
}

function describe(existing: Existing[], observed: ObservedSeries[], cluster: Cluster): Workload[] {
  const pods = new Pods(observed);
  const gpus = new Gpus(observed, cluster.prices.gpuHourByNode);
  const autoscalers = new Autoscalers(
    observed,
    existing.map(({ workload }) => workload),
  );
  const placements = cluster.nodes.placements(observed);
  // The store may lag a little. Beyond that, the newest pod of these namespaces is no running one.
  const now = Math.max(lastSeen(named(observed, METRICS.podOwner)), cluster.until - 2 * LONGEST_SCRAPE_INTERVAL);

  return existing.map(({ workload: ref, ownerships }) => {
    const last = lastSeen(ownerships);
    const latest = pods.latest(ownerships);
    const workload = { ...ref, containers: containersOf(latest, cluster.hasRestartPolicies) };
    const nodesOf = (keys: string[]): string[] => keys.flatMap((key) => placements.get(key) ?? []);
    const placement = {
      ever: nodesOf(ownerships.map(ownershipKey)),
      now: nodesOf(unique(newest(ownerships).map(ownershipKey))),
    };
    return {
      ...workload,
      autoscaler: autoscalers.of(workload, last),
      gpu: last >= now ? gpus.heldBy(latest) : undefined,
      nodeRoom: cluster.nodes.roomFor(workload, placement),
      ...describeNodeGroups(workload, latest, placements, cluster),
    };
  });
}

/** Pods that cAdvisor saw and kube-state-metrics did not. */
function unclaimed(ownerships: Ownership[], observed: ObservedSeries[]): string[] {
  const known = new Set(ownerships.map(ownershipKey));
  return unique(named(observed, METRICS.memory).map(({ labels }) => podKey(labels))).filter((key) => !known.has(key));
}

function describeUnlisted(pods: string[]): string[] {
  if (pods.length === 0) return [];
  return [
    `Not sized: ${countOf(pods.length, 'pod')} with usage but no ${METRICS.podOwner} series (${listSome(pods.sort())}).`,
  ];
}

/** A ReplicaSet whose owner is unknown most likely has one, and that may have an HPA or a policy of its own. */
function isSizable({ owner, lacks }: Ownership): boolean {
  return !lacks || traitsOf(owner.kind).runsToCompletion;
}

function describeUnconfirmed(ownerships: Ownership[]): string[] {
  return [...groupBy(ownerships, ({ lacks = '' }) => lacks)].map(([metric, own]) => {
    const keys = unique(own.map(({ owner }) => workloadKey(owner))).sort();
    if (!own.every(isSizable)) {
      const pods = countOf(unique(own.map(ownershipKey)).length, 'pod');
      return `Not sized: ${pods} of a ${own[0]?.owner.kind ?? ''} without a ${metric} series (${listSome(keys)}).`;
    }
    return `No ${metric} series, so no owner is known, for ${countOf(keys.length, 'workload')}: ${listSome(keys)}.`;
  });
}
