import { setImmediate as yieldToOtherWork } from 'node:timers/promises';
import { Counter, Gauge, Registry } from 'prom-client';
import { ResourceName } from '../../../generated/models.ts';
import { unique } from '../../domain/collections.ts';

export type Labels = Record<string, string>;

export interface Sample {
  labels: Labels;
  value: number;
}

/** A counter if its name ends in `_total`, and otherwise a gauge. */
export interface Family {
  name: string;
  help: string;
  samples: Sample[];
}

/** In Prometheus's text format. */
export async function render(families: readonly Family[]): Promise<string> {
  let text = '';
  for (const { name, help, samples } of families) {
    // prom-client would show a zero for what is not known.
    if (samples.length === 0) continue;
    const registry = new Registry();
    const labelNames = unique(samples.flatMap(({ labels }) => Object.keys(labels)));
    const definition = { name, help, labelNames, registers: [registry] };
    const metric = name.endsWith('_total') ? new Counter(definition) : new Gauge(definition);
    for (const { labels, value } of samples) metric.inc(labels, value);
    text += await registry.metrics();
    await yieldToOtherWork();
  }
  return text;
}

export function byResource(values: Record<ResourceName, number>, labels: Labels = {}): Sample[] {
  return ResourceName.map((resource) => ({ labels: { ...labels, resource }, value: values[resource] }));
}
