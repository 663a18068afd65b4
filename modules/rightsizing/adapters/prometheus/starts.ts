// The first steps of each run of a container. The samples stream past in no order, and only the earliest are kept.
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import type { LabelledSamples } from '../../../../platform/adapters/prometheus/samples.ts';
import { podKey, subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { getOrCreate } from '../../../../platform/domain/collections.ts';
import { timeAt, type Grid } from '../../../../platform/domain/series.ts';
import { STEPS_OF_A_START, type Start } from '../../domain/sizing/usage-source.ts';
import { startOf } from './lifetimes.ts';
import type { Batch } from './signals.ts';

export class Starts {
  readonly #runs = new Map<string, { labels: Labels; earliest: Map<number, number> }>();

  note({ labels, indexes, values }: LabelledSamples): void {
    if (indexes.length === 0) return;
    const run = getOrCreate(this.#runs, `${podKey(labels)}/${startOf(labels)}`, () => ({
      labels,
      earliest: new Map(),
    }));
    const fresh = Array.from(indexes.subarray(0, STEPS_OF_A_START), (index, at) => [index, values[at] ?? NaN] as const);
    run.earliest = new Map(
      [...new Map([...run.earliest, ...fresh])].sort(([a], [b]) => a - b).slice(0, STEPS_OF_A_START),
    );
  }

  /** A run that has samples from the first step on began earlier. */
  addTo({ members, usage }: Batch, grid: Grid): void {
    for (const { labels, earliest } of this.#runs.values()) {
      const [index, last] = [Math.min(...earliest.keys()), Math.max(...earliest.keys())];
      const workload = index > 0 ? members.ownerOf(labels, grid.step)?.(timeAt(grid, index)) : undefined;
      if (!workload) continue;
      const length = Math.min(last - index + 1, STEPS_OF_A_START);
      const cpu = Array.from({ length }, (_, step) => earliest.get(index + step) ?? NaN);
      const starts = (usage.of(workload).starts ??= new Map<string, Start[]>());
      getOrCreate(starts, subject(labels, 'container'), () => []).push({ index, cpu });
    }
  }
}
