// What cAdvisor measures: CPU, memory and throttling, and with them how long each pod ran.
import type { ResourceName, WorkloadRef } from '../../../../generated/models.ts';
import {
  carefulRate,
  inStep,
  LONGEST_SCRAPE_INTERVAL,
  METRICS,
  ofContainers,
  plainRate,
  throttledShare,
  type Rate,
} from '../../../../platform/adapters/prometheus/promql.ts';
import { where, type LabelledSamples } from '../../../../platform/adapters/prometheus/samples.ts';
import { groupBy, unique } from '../../../../platform/domain/collections.ts';
import { GIB } from '../../../../platform/domain/quantity.ts';
import type { Grid, PodSeries } from '../../../../platform/domain/series.ts';
import type { Amounts } from '../../../../platform/domain/workload.ts';
import type { ContainerUsage, UsageRequest } from '../../domain/sizing/usage-source.ts';
import { Lifetimes, stepsIn, type Lifetime } from './lifetimes.ts';
import { sharesOf, ShortLivedPods } from './short-lived-pods.ts';
import { addToWorkload, forRisks, narrowTo, readContainerSignal, type Batch, type Refinements } from './signals.ts';
import { Starts } from './starts.ts';

type Grids = UsageRequest['grids'];

/** A rollout leaves a step or two in which a pod is not fully measured. More than this share is something else. */
const UNEVEN_ABOVE = 0.02;
/** A node has somewhat more than it can allocate. A reading beyond this is a counter's glitch. */
const BEYOND_ANY_NODE = 2;
/** For a store that knows no nodes. */
const LARGEST_MACHINE = { cpu: 1024, memory: 32 * 1024 * GIB };

export async function readConsumption(batch: Batch, grids: Grids, largestNode: Amounts): Promise<void> {
  const { cpu, memory, lifetime } = grids;
  const lifetimes = cpu && new Lifetimes(batch.members, cpu);
  const canCompare = isSame(memory, cpu);
  const screen = new Screen(largestNode, lifetimes, canCompare);
  // CPU comes first, since it tells which containers are dead.
  await readRates(batch, grids, canCompare ? plainRate : carefulRate, { series: screen.cpu });
  const expression = inStep('max', ofContainers(METRICS.memory));
  if (memory) await readContainerSignal(batch, 'memory', { expression, series: screen.memory }, memory);
  if (!lifetimes) return;

  const { members, usage } = batch;
  const livesOf = groupBy(lifetimes.all(), ({ labels }) => members.workloadOf(labels));
  const brief = members.workloads.filter((workload) => isShortLived(livesOf.get(workload) ?? [], cpu));
  const shortLivedPods =
    brief.length > 0 ? await ShortLivedPods.read(narrowTo(batch, brief), cpu, lifetimes) : undefined;
  // Memory has a value in exactly the steps in which a container was scraped, so it shows where the plain rate went wrong.
  const uneven = members.workloads.filter((one) => canCompare && [...usage.of(one).containers.values()].some(isUneven));
  await readRatesAgain(batch, unique([...uneven, ...brief.filter((workload) => livesOf.has(workload))]), grids, {
    series: screen.cpu,
    container: (rates) => screen.possible('cpu', shortLivedPods?.whileRunning(rates) ?? rates),
  });

  screen.starts.addTo(batch, cpu);
  if (!isSame(lifetime, cpu)) return;
  const longLived = members.workloads.flatMap((one) => (brief.includes(one) ? [] : (livesOf.get(one) ?? [])));
  for (const pod of longLived)
    addToWorkload(
      batch,
      'lifetime',
      cpu,
      sharesOf(pod, () => 1),
    );
  for (const shares of (await shortLivedPods?.readShares()) ?? []) addToWorkload(batch, 'lifetime', cpu, shares);
}

/** Lets through the readings that can be true of a running container, and notes in `lifetimes` when each pod ran. */
class Screen {
  readonly starts = new Starts();
  readonly #largestNode: Amounts;
  readonly #lifetimes: Lifetimes | undefined;
  readonly #hasMemory: boolean;

  /** `hasMemory` says that memory is read on the grid of `lifetimes` too. */
  constructor(largestNode: Amounts, lifetimes: Lifetimes | undefined, hasMemory: boolean) {
    this.#largestNode = largestNode;
    this.#lifetimes = lifetimes;
    this.#hasMemory = hasMemory;
  }

  readonly cpu = (series: LabelledSamples): LabelledSamples => {
    const rates = this.possible('cpu', series);
    const living = this.#lifetimes?.noteCpu(rates) ?? rates;
    this.starts.note(living);
    if (!this.#hasMemory) this.#lifetimes?.notePresence(living);
    return living;
  };

  readonly memory = (series: LabelledSamples): LabelledSamples => {
    const lifetimes = this.#hasMemory ? this.#lifetimes : undefined;
    const living = lifetimes?.whileAlive(series) ?? series;
    lifetimes?.notePresence(living);
    return this.possible('memory', living);
  };

  possible(resource: ResourceName, series: LabelledSamples): LabelledSamples {
    const most = BEYOND_ANY_NODE * (this.#largestNode[resource] ?? LARGEST_MACHINE[resource]);
    return where(series, (_, value) => value <= most);
  }
}

/** With the careful rate, which slow scrapes and short-lived pods need. */
async function readRatesAgain(batch: Batch, workloads: WorkloadRef[], grids: Grids, ofCpu: Refinements): Promise<void> {
  if (workloads.length === 0) return;
  for (const container of workloads.flatMap((workload) => batch.usage.everyContainerOf(workload))) {
    delete container.cpu;
    delete container.throttling;
  }
  await readRates(narrowTo(batch, workloads), grids, carefulRate, ofCpu);
}

async function readRates(batch: Batch, { cpu, throttling }: Grids, rate: Rate, ofCpu: Refinements): Promise<void> {
  await Promise.all([
    cpu && readContainerSignal(batch, 'cpu', { expression: rate(METRICS.cpu), ...ofCpu }, cpu),
    throttling && readContainerSignal(forRisks(batch), 'throttling', { expression: throttledShare(rate) }, throttling),
  ]);
}

function isSame(one: Grid | undefined, other: Grid | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Each lifetime that ends wastes about one step, when its two ends count as whole ones. Pods too brief to be seen count. */
function isShortLived(lifetimes: Lifetime[], grid: Grid): boolean {
  if (grid.step < LONGEST_SCRAPE_INTERVAL) return false;
  const spans = lifetimes.flatMap((lifetime) => lifetime.spans);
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
