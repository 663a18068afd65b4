// Picks the two CFS counters out of a kubelet's /metrics/cadvisor.
import { getOrCreate } from '../../../../platform/domain/collections.ts';
import { METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import type { Throttling } from './source.ts';

export interface Reading extends Throttling {
  time: number;
}

/** By `containerKey`, and then by cgroup: a container that restarts gets a new one. */
export type NodeReadings = Map<string, Map<string, Reading>>;

const SAMPLE = new RegExp(`^(${METRICS.periods}|${METRICS.throttledPeriods})\\{(.*)\\} (\\S+)(?: (\\d+))?$`, 'gm');
const LABEL = /(\w+)="((?:[^"\\]|\\.)*)"/g;

export function containerKey(namespace: string, pod: string, container: string): string {
  return [namespace, pod, container].join('/');
}

/** `fetchedAt` stands in for a sample's own time, where it has none. */
export function parseCadvisor(page: string, fetchedAt: number): NodeReadings {
  const readings: NodeReadings = new Map();
  for (const [, metric, labelText = '', value, milliseconds] of page.matchAll(SAMPLE)) {
    const labels = new Map([...labelText.matchAll(LABEL)].map(([, name, text]) => [name, text]));
    const label = (name: string): string => labels.get(name) ?? '';
    if (!label('container') || !Number.isFinite(Number(value))) continue;

    const key = containerKey(label('namespace'), label('pod'), label('container'));
    const cgroups = getOrCreate(readings, key, () => new Map<string, Reading>());
    const time = milliseconds ? Number(milliseconds) / 1000 : fetchedAt;
    const reading = getOrCreate(cgroups, detached(label('id')), () => ({ time, periods: 0, throttled: 0 }));
    reading[metric === METRICS.periods ? 'periods' : 'throttled'] = Number(value);
  }
  return readings;
}

/** V8 keeps a whole string alive for as long as any slice of it, and a page has megabytes. */
function detached(slice: string): string {
  return Buffer.from(slice).toString();
}
