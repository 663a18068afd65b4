// Holds the advice against real traces, and prints its ratios to KRR's rule beside the targets.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { benchmark } from './measuring.ts';
import { measureMachines } from './quality-machines.ts';
import { measurePods } from './quality-pods.ts';

const folder = resolve(process.env.ALLOT_TRACES || 'traces');
const TRACES = [
  { names: ['usage.csv.gz', 'usage.csv'], measure: measureMachines },
  { names: ['pods.jsonl.gz'], measure: measurePods },
];

await benchmark(async () => {
  for (const { names, measure } of TRACES) {
    const path = names.map((name) => join(folder, name)).find(existsSync);
    if (path) await measure(path);
    else
      console.log(`Not measured: ${folder} has no ${names[0]}. Set ALLOT_TRACES; docs/performance.md has the format.`);
  }
});
