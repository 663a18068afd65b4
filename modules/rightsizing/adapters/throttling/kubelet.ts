// Reads the two CFS counters from each kubelet's /metrics/cadvisor.
import pLimit from 'p-limit';
import type { KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { objectPath } from '../../../../platform/adapters/kubernetes/paths.ts';
import { NODES } from '../../../../platform/adapters/kubernetes/resources.ts';
import { METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import { getOrCreate, sumOf, unique } from '../../../../platform/domain/collections.ts';
import { MINUTE } from '../../../../platform/domain/time.ts';
import { windowOf, type Throttling, type ThrottlingRequest, type ThrottlingSource } from './source.ts';

/** cAdvisor samples no more often than this, so the workloads on a node share one reading. */
const FRESH_FOR = 10;
const FORGET_AFTER = 10 * MINUTE;
const NODES_AT_ONCE = 4;

/** What one container has added since a watch first saw it. */
interface Tally {
  /** What each reading has added. */
  added: Reading[];
  lastByCgroup: Map<string, Reading>;
  askedAt: number;
}

const LABEL = /(\w+)="((?:[^"\\]|\\.)*)"/g;

/** A kubelet knows no history, so counting begins with the first reading after `since`, and anew after a restart. */
export class KubeletThrottling implements ThrottlingSource {
  readonly #client: Pick<KubeClient, 'text'>;
  readonly #inTurn = pLimit(NODES_AT_ONCE);
  readonly #nodes = new Map<string, { fetchedAt: number; readings: Promise<NodeReadings> }>();
  readonly #tallies = new Map<string, Tally>();

  constructor(client: Pick<KubeClient, 'text'>) {
    this.#client = client;
  }

  async read({ namespace, pods, containers, since, now }: ThrottlingRequest): Promise<Throttling[]> {
    this.#forget(now);
    const nodes = await this.#readNodes(unique(pods.flatMap(({ nodeName }) => nodeName ?? [])), now);
    const start = now - windowOf({ since, now });
    return pods.flatMap(({ name, nodeName = '' }) =>
      containers.map((container) => {
        const key = containerKey(namespace, name, container);
        const tally = getOrCreate(this.#tallies, `${key}@${since}`, newTally);
        tally.askedAt = now;
        const readings = [...(nodes.get(nodeName)?.get(key) ?? [])];
        count(
          tally,
          readings.filter(([, { time }]) => time >= since),
        );
        tally.added = tally.added.filter(({ time }) => time > start);
        const total = (field: 'periods' | 'throttled'): number => sumOf(tally.added, (added) => added[field]);
        return { container, periods: total('periods'), throttled: total('throttled') };
      }),
    );
  }

  /** One silent node must not hide what the others show. Its counters are caught up with when it answers again. */
  async #readNodes(names: string[], now: number): Promise<Map<string, NodeReadings>> {
    const outcomes = await Promise.allSettled(
      names.map(async (name) => [name, await this.#readNode(name, now)] as const),
    );
    const answered = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
    const [first] = outcomes;
    if (answered.length === 0 && first?.status === 'rejected') throw first.reason;
    return new Map(answered);
  }

  #readNode(name: string, now: number): Promise<NodeReadings> {
    const path = objectPath(NODES, { name }, 'proxy/metrics/cadvisor');
    const fetch = async (): Promise<NodeReadings> => parseCadvisor(await this.#client.text(path), now);
    return getOrCreate(this.#nodes, name, () => ({ fetchedAt: now, readings: this.#inTurn(fetch) })).readings;
  }

  #forget(now: number): void {
    for (const [name, { fetchedAt }] of this.#nodes) if (now - fetchedAt >= FRESH_FOR) this.#nodes.delete(name);
    for (const [key, { askedAt }] of this.#tallies) if (now - askedAt > FORGET_AFTER) this.#tallies.delete(key);
  }
}

function newTally(): Tally {
  return { added: [], lastByCgroup: new Map(), askedAt: 0 };
}

function count(tally: Tally, readings: [cgroup: string, Reading][]): void {
  const isBaseline = tally.lastByCgroup.size === 0;
  for (const [cgroup, reading] of readings) {
    const last = tally.lastByCgroup.get(cgroup);
    if (last && reading.time <= last.time) continue;
    tally.lastByCgroup.set(cgroup, reading);
    if (isBaseline) continue;
    // A new cgroup, like a counter that fell, has counted from zero since the last reading.
    const from = last && last.periods <= reading.periods ? last : { periods: 0, throttled: 0 };
    const throttled = Math.max(0, reading.throttled - from.throttled);
    tally.added.push({ time: reading.time, periods: reading.periods - from.periods, throttled });
  }
}

export interface Reading extends Throttling {
  time: number;
}

/** By `containerKey`, and then by cgroup: a container that restarts gets a new one. */
export type NodeReadings = Map<string, Map<string, Reading>>;

const SAMPLE = new RegExp(`^(${METRICS.periods}|${METRICS.throttledPeriods})\\{(.*)\\} (\\S+)(?: (\\d+))?$`, 'gm');
function containerKey(namespace: string, pod: string, container: string): string {
  return [namespace, pod, container].join('/');
}

/** `fetchedAt` stands in for a sample's own time, where it has none. */
function parseCadvisor(page: string, fetchedAt: number): NodeReadings {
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
