// What cAdvisor measures: CPU, memory and throttling, and with them how long each pod ran.
import { groupBy, unique } from '../../domain/collections.ts';
import { GIB } from '../../domain/quantity.ts';
import type { Grid, PodSeries } from '../../domain/rightsizing/series.ts';
import type { ContainerUsage, UsageRequest } from '../../domain/rightsizing/usage-source.ts';
import type { Amounts } from '../../domain/rightsizing/workload.ts';
import type { ResourceName, WorkloadRef } from '../../generated/models.ts';
import { Lives, stepsIn, type Life } from './lives.ts';
import {
  carefulRate,
  inStep,
  LONGEST_SCRAPE_INTERVAL,
  METRICS,
  ofContainers,
  plainRate,
  throttledShare,
  type Rate,
} from './promql.ts';
import { where, type LabelledSamples } from './samples.ts';
import { sharesOf, ShortLives } from './short-lives.ts';
import { addToWorkload, forRisks, narrowTo, readContainerSignal, type Batch, type Refinements } from './signals.ts';

type Grids = UsageRequest['grids'];

/** A rollout leaves a step or two in which a pod is not fully measured. More than this share is something else. */
const UNEVEN_ABOVE = 0.02;
/** A node has somewhat more than it can allocate. A reading beyond this is a counter's glitch. */
const BEYOND_ANY_NODE = 2;
/** For a store that knows no nodes. */
const LARGEST_MACHINE = { cpu: 1024, memory: 32 * 1024 * GIB };

/**
 * Memory has a value in exactly the steps in which a container was scraped, so it shows where the plain rate went
 * wrong: slow scrapes, short-lived pods. Only those workloads are read again, with care.
 */
export async function readConsumption(batch: Batch, grids: Grids, largestNode: Amounts): Promise<void> {
  const { members, usage } = batch;
  const { cpu, memory, lifetime } = grids;
  const possible = (resource: ResourceName, series: LabelledSamples): LabelledSamples => {
    const most = BEYOND_ANY_NODE * (largestNode[resource] ?? LARGEST_MACHINE[resource]);
    return where(series, (_, value) => value <= most);
  };
  const lives = cpu && new Lives(members, cpu);
  const livesOfMemory = isSame(memory, cpu) ? lives : undefined;

  const screenCpu = (series: LabelledSamples): LabelledSamples => {
    const rates = possible('cpu', series);
    const living = lives?.noteCpu(rates) ?? rates;
    if (!livesOfMemory) lives?.notePresence(living);
    return living;
  };
  const screenMemory = (series: LabelledSamples): LabelledSamples => {
    const living = livesOfMemory?.whileAlive(series) ?? series;
    livesOfMemory?.notePresence(living);
    return possible('memory', living);
  };
  // CPU comes first, since it tells which containers are dead.
  await readRates(batch, grids, livesOfMemory ? plainRate : carefulRate, { series: screenCpu });
  const peaks = inStep('max', ofContainers(METRICS.memory));
  if (memory) await readContainerSignal(batch, 'memory', peaks, memory, { series: screenMemory });
  if (!lives) return;

  const livesOf = groupBy(lives.all(), ({ labels }) => members.workloadOf(labels));
  const isBrief = (workload: WorkloadRef): boolean =>
    cpu.step >= LONGEST_SCRAPE_INTERVAL && isShortLived(livesOf.get(workload) ?? [], cpu);
  const brief = members.workloads.filter(isBrief);
  const shortLives = brief.length > 0 ? await ShortLives.read(narrowTo(batch, brief), cpu, lives) : undefined;

  const containersOf = (workload: WorkloadRef): ContainerUsage[] => [...usage.of(workload).containers.values()];
  const uneven = members.workloads.filter((workload) => livesOfMemory && containersOf(workload).some(isUneven));
  const again = unique([...uneven, ...brief.filter((workload) => livesOf.has(workload))]);
  if (again.length > 0) {
    for (const container of again.flatMap(containersOf)) {
      delete container.cpu;
      delete container.throttling;
    }
    const container = (rates: LabelledSamples): LabelledSamples =>
      possible('cpu', shortLives?.whileRunning(rates) ?? rates);
    await readRates(narrowTo(batch, again), grids, carefulRate, { series: screenCpu, container });
  }

  if (!lifetime || !isSame(lifetime, cpu)) return;
  for (const workload of members.workloads.filter((one) => !brief.includes(one))) {
    for (const life of livesOf.get(workload) ?? [])
      addToWorkload(
        batch,
        'lifetime',
        lifetime,
        sharesOf(life, () => 1),
      );
  }
  for (const shares of (await shortLives?.readShares()) ?? []) addToWorkload(batch, 'lifetime', lifetime, shares);
}

async function readRates(batch: Batch, { cpu, throttling }: Grids, rate: Rate, ofCpu: Refinements): Promise<void> {
  await Promise.all([
    cpu && readContainerSignal(batch, 'cpu', rate(METRICS.cpu), cpu, ofCpu),
    throttling && readContainerSignal(forRisks(batch), 'throttling', throttledShare(rate), throttling),
  ]);
}

function isSame(one: Grid | undefined, other: Grid | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Each life that ends wastes about one step, when its two ends count as whole ones. Pods too brief to be seen count. */
function isShortLived(lives: Life[], grid: Grid): boolean {
  const spans = lives.flatMap((life) => life.spans);
  const ended = spans.filter(({ last }) => last < grid.length - 1).length;
  return spans.length === 0 || ended > stepsIn(spans) * UNEVEN_ABOVE;
}

function isUneven({ cpu, memory }: ContainerUsage): boolean {
  const podsAt = (series: PodSeries | undefined, index: number): number => series?.podsAt(index) ?? 0;
  let podSteps = 0;
  let difference = 0;
  for (let index = 0; index < ((memory ?? cpu)?.grid.length ?? 0); index++) {
    podSteps += podsAt(memory, index);
    difference += Math.abs(podsAt(memory, index) - podsAt(cpu, index));
  }
  return difference > podSteps * UNEVEN_ABOVE;
}
