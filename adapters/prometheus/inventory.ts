import { compareText, groupBy, inBatches, sumOf, unique } from '../../domain/collections.ts';
import type { Inventory } from '../../domain/rightsizing/usage-source.ts';
import { workloadKey, type Workload } from '../../domain/rightsizing/workload.ts';
import { countOf, listSome } from '../../domain/text.ts';
import { AUTOSCALER_METRICS, autoscalersIn } from './autoscalers.ts';
import { GPU_METRICS, Gpus } from './gpus.ts';
import { claimKey, claimsIn, isWorkload, OWNER_METRICS, podKey, type Claim } from './owners.ts';
import { readPrices, type Prices } from './prices.ts';
import { countBy, fromExporter, inStep, LONGEST_SCRAPE_INTERVAL, METRICS, ofContainers } from './promql.ts';
import type { Reader } from './reader.ts';
import { subject, type Selection } from './selection.ts';
import { lastSeen, named, overLookback, readRecent, type Sighting } from './sightings.ts';
import { containersOf, Pods, TEMPLATE_METRICS } from './templates.ts';

const PODS_PER_READ = 1000;
const SERIES_PER_POD = 12;
const DESCRIBING_METRICS = [...OWNER_METRICS, ...TEMPLATE_METRICS, ...AUTOSCALER_METRICS, ...GPU_METRICS];

export async function readInventory(reader: Reader, selection: Selection): Promise<Inventory> {
  const [podCounts, prices] = await Promise.all([countPods(reader, selection), readPrices(reader, selection)]);
  const workloads: Workload[][] = [];
  const strays: Claim[][] = [];
  for (const group of inBatches(podCounts, PODS_PER_READ, ([, pods]) => pods)) {
    const part = { ...selection, namespaces: group.map(([namespace]) => namespace) };
    const expectedSeries = sumOf(group, ([, pods]) => pods) * SERIES_PER_POD;
    const reads = [fromExporter(DESCRIBING_METRICS), ofContainers(METRICS.memory)];
    const sightings = (
      await Promise.all(reads.map((series) => readRecent(reader, series, part, expectedSeries)))
    ).flat();
    const claims = claimsIn(sightings);
    workloads.push(workloadsIn(claims, sightings, prices, reader.until));
    strays.push(
      claims.filter(({ owner }) => !isWorkload(owner)),
      unclaimed(claims, sightings),
    );
  }
  return { workloads: workloads.flat(), rates: prices.rates, warnings: describeStrays(strays.flat()) };
}

/** Roughly: it only decides how many namespaces are read together. */
async function countPods(reader: Reader, selection: Selection): Promise<[namespace: string, pods: number][]> {
  const expression = countBy(['namespace', 'exported_namespace'], inStep('last', fromExporter(METRICS.podOwner)));
  const series = await reader.collect({ expression, selection, ...overLookback(reader.until), expectedSeries: 1 });
  const counts = new Map<string, number>();
  for (const { labels, values } of series) {
    const namespace = subject(labels, 'namespace');
    if (namespace) counts.set(namespace, Math.max(counts.get(namespace) ?? 0, ...values));
  }
  return [...counts].sort(([a], [b]) => compareText(a, b));
}

function workloadsIn(claims: Claim[], sightings: Sighting[], prices: Prices, until: number): Workload[] {
  const pods = new Pods(sightings);
  const gpus = new Gpus(sightings, prices.gpuHourByNode);
  const autoscalers = autoscalersIn(sightings);
  // The store may lag a little. Beyond that, the newest pod of these namespaces is no running one.
  const now = Math.max(lastSeen(claims), until - 2 * LONGEST_SCRAPE_INTERVAL);
  const claimsByPod = groupBy(claims, claimKey);
  // Once a pod's name has passed to another owner, its series describe that one.
  const isSuperseded = (claim: Claim): boolean => lastSeen(claimsByPod.get(claimKey(claim)) ?? []) > claim.last;

  const workloads: Workload[] = [];
  for (const [key, own] of groupBy(
    claims.filter((claim) => !isSuperseded(claim)),
    ({ owner }) => workloadKey(owner),
  )) {
    const owner = own[0]?.owner;
    if (!owner || !isWorkload(owner)) continue;
    const last = lastSeen(own);
    const latest = pods.latest(own);
    const scaler = autoscalers.get(key);
    workloads.push({
      ...owner,
      containers: containersOf(latest),
      autoscaler: scaler && scaler.last >= last ? scaler.autoscaler : undefined,
      gpu: last >= now ? gpus.heldBy(latest) : undefined,
    });
  }
  return workloads;
}

/** Pods that cAdvisor saw and kube-state-metrics did not. */
function unclaimed(claims: Claim[], sightings: Sighting[]): Claim[] {
  const known = new Set(claims.map(claimKey));
  return named(sightings, METRICS.memory)
    .filter(({ labels }) => !known.has(podKey(labels)))
    .map(({ labels, first, last }) => {
      const pod = subject(labels, 'pod');
      return { pod, owner: { namespace: subject(labels, 'namespace'), kind: '', name: pod }, first, last };
    });
}

function describeStrays(claims: Claim[]): string[] {
  const byKind = [...groupBy(claims, ({ owner }) => owner.kind)].sort(([a], [b]) => compareText(a, b));
  return byKind.map(([kind, ofKind]) => {
    const pods = countOf(unique(ofKind.map(claimKey)).length, 'pod');
    const names = listSome(unique(ofKind.map(({ owner }) => `${owner.namespace}/${owner.name}`)).sort());
    return `Not sized: ${pods} ${strayReason(kind)} (${names}).`;
  });
}

function strayReason(kind: string): string {
  if (kind === '') return `with usage but no ${METRICS.podOwner} series`;
  if (kind === 'Pod') return 'without an owner';
  if (kind === 'ReplicaSet') return `of a ReplicaSet for which ${METRICS.replicaSetOwner} names no Deployment`;
  if (kind === 'Job') return `of a Job for which ${METRICS.jobOwner} names no CronJob`;
  return `owned by ${kind}, a kind that Allot does not size`;
}
