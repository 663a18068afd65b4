// When each pod ran, as its samples show it. The samples stream past, and only the ends of each lifetime are kept.
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { forEachSample, where, type LabelledSamples } from '../../../../platform/adapters/prometheus/samples.ts';
import { podKey, subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { getOrCreate, sumOf } from '../../../../platform/domain/collections.ts';
import { indexAt, type Grid } from '../../../../platform/domain/series.ts';
import type { Membership } from './membership.ts';

/** Steps, both included. */
export interface Span {
  first: number;
  last: number;
}

export interface Lifetime {
  labels: Labels;
  /** More than one where a name was used again, as a StatefulSet does. */
  spans: Span[];
}

/** Of one start of one container. */
interface CpuUse {
  container: string;
  peak: number;
  first: number;
  /** The last step in which its counter rose, and the last in which it stood still. */
  active: number;
  flat: number;
}

interface Pod {
  labels: Labels;
  /** The step in which kube-state-metrics saw it end. */
  end: number;
  cpu: Map<string, CpuUse>;
  /** Unbroken runs of samples, by the start of a container that they are from. */
  runs: Map<string, Span[]>;
}

/**
 * cAdvisor may go on exporting a dead container, with its last memory and a CPU counter that stands still. An idle one
 * looks the same, so it counts as dead only once its pod has ended or another has taken its place.
 */
export class Lifetimes {
  readonly #members: Membership;
  readonly #grid: Grid;
  readonly #pods = new Map<string, Pod>();

  constructor(members: Membership, grid: Grid) {
    this.#members = members;
    this.#grid = grid;
  }

  /** Gives back the rates of the time in which the pod had not ended. */
  noteCpu(series: LabelledSamples): LabelledSamples {
    const pod = this.#podOf(series.labels);
    const container = subject(series.labels, 'container');
    const use = getOrCreate(pod.cpu, startOf(series.labels), () => ({
      container,
      peak: 0,
      first: Infinity,
      active: -1,
      flat: -1,
    }));
    forEachSample(series, (index, value) => {
      if (value > 0) use.active = Math.max(use.active, index);
      else use.flat = Math.max(use.flat, index);
      use.first = Math.min(use.first, index);
      use.peak = Math.max(use.peak, value);
    });
    return where(series, (index, value) => value > 0 || index <= pod.end);
  }

  /** Only once all CPU is noted. */
  whileAlive(series: LabelledSamples): LabelledSamples {
    const { cpu, end } = this.#podOf(series.labels);
    const use = cpu.get(startOf(series.labels));
    if (!use || use.flat <= use.active) return series;
    const successors = [...cpu.values()].filter(
      (other) => other.container === use.container && other.active > use.active,
    );
    const last = Math.max(Math.min(end, ...successors.map(({ first }) => first)), use.active);
    return where(series, (index) => index <= last);
  }

  /** For a signal that has a value in exactly the steps in which a container was scraped. */
  notePresence({ labels, indexes }: LabelledSamples): void {
    const runs = getOrCreate(this.#podOf(labels).runs, startOf(labels), () => []);
    let run: Span | undefined;
    for (const index of indexes) {
      if (run?.last === index - 1) run.last = index;
      else runs.push((run = { first: index, last: index }));
    }
  }

  /** The highest rate of a pod's container. */
  peakOf(labels: Labels): number {
    const container = subject(labels, 'container');
    const uses = [...this.#podOf(labels).cpu.values()].filter((use) => use.container === container);
    return uses.reduce((highest, { peak }) => Math.max(highest, peak), 0);
  }

  /** A pod that has samples on both sides of a gap ran during it. */
  all(): Lifetime[] {
    return [...this.#pods.values()].flatMap(({ labels, runs }) => {
      // Under a name that is used again, only the container's id shows that it is the same one.
      const isUnique = this.#members.hasUniqueName(labels);
      const spans = [...runs].flatMap(([start, own]) => (start.endsWith('/') ? own : joined(own, Infinity)));
      return spans.length > 0 ? { labels, spans: joined(spans, isUnique ? Infinity : 1) } : [];
    });
  }

  #podOf(labels: Labels): Pod {
    return getOrCreate(this.#pods, podKey(labels), () => ({
      labels,
      end: indexAt(this.#grid, this.#members.endOf(labels)),
      cpu: new Map(),
      runs: new Map(),
    }));
  }
}

export function stepsIn(spans: readonly Span[]): number {
  return sumOf(spans, ({ first, last }) => last - first + 1);
}

/** Tells one run of a pod's container from the next. */
export function startOf(labels: Labels): string {
  return `${subject(labels, 'container')}/${labels.name ?? labels.id ?? ''}`;
}

/** Joins the spans that are at most `reach` steps apart. */
function joined(spans: readonly Span[], reach: number): Span[] {
  const result: Span[] = [];
  for (const { first, last } of spans.toSorted((a, b) => a.first - b.first)) {
    const previous = result.at(-1);
    if (previous && first - previous.last <= reach) previous.last = Math.max(previous.last, last);
    else result.push({ first, last });
  }
  return result;
}
