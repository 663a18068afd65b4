// How large the cluster's nodes are, and what is already requested on each.
import type { ResourceName } from '../../../../generated/models.ts';
import {
  lastSeen,
  named,
  newest,
  overWindow,
  readObservedSeries,
  type ObservedSeries,
} from '../../../../platform/adapters/prometheus/observed-series.ts';
import {
  current,
  fromExporter,
  inStep,
  METRICS,
  ofCluster,
  type Expression,
  type Series,
} from '../../../../platform/adapters/prometheus/promql.ts';
import type { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import type { LabelledSamples } from '../../../../platform/adapters/prometheus/samples.ts';
import { podKey, subject, type Selection } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy, sumOf, unique } from '../../../../platform/domain/collections.ts';
import { DESCRIPTORS, traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { nodeGroupOf } from '../../../../platform/domain/kubernetes/node-groups.ts';
import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import type { Grid } from '../../../../platform/domain/series.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import { amountsOf, type Amounts, type NodeRoom, type Workload } from '../../../../platform/domain/workload.ts';
import { roomOn, type NodeLoad } from '../../domain/sizing/node-room.ts';

const RESOURCES = 'resource=~"cpu|memory"';
const ALLOCATABLE = inStep('last', ofCluster(METRICS.allocatable, RESOURCES));
const POD = 'namespace,pod,exported_namespace,exported_pod';
const CONTAINER = `${POD},container,exported_container`;
const SUBJECT = ['namespace', 'pod', 'container'];

/** The nodes of a workload's pods. A node is named once for each pod in `now`. */
export interface Placement {
  ever: string[];
  now: string[];
}

export class Nodes {
  readonly groups = new Map<string, string | undefined>();
  /** Those that have left the cluster too: a node autoscaler brings their like back. */
  readonly #loads = new Map<string, NodeLoad>();
  readonly #present: string[];
  readonly #label: string;

  private constructor(allocatable: ObservedSeries[], requested: LabelledSamples[], daemons: LabelledSamples[]) {
    const present = newest(allocatable);
    this.#label = nodeLabelOf(allocatable);
    this.#present = unique(present.map(({ labels }) => subject(labels, 'node')));
    const [requestedOn, daemonsOn] = [this.#sumByNode(requested), this.#sumByNode(daemons)];
    const usualDaemons = amountsOf((resource) =>
      Math.max(0, ...[...daemonsOn.values()].map((on) => on[resource] ?? 0)),
    );
    for (const [node, series] of groupBy(allocatable, ({ labels }) => subject(labels, 'node'))) {
      const sizeOf = (resource: ResourceName): number | undefined => {
        const size = newest(series).find(({ labels }) => labels.resource === resource)?.value;
        return size ? Math.round(size * AMOUNT_PER_UNIT[resource]) : undefined;
      };
      const hasLeft = lastSeen(series) < lastSeen(present.slice(0, 1));
      const load = {
        allocatable: amountsOf(sizeOf),
        daemons: hasLeft ? usualDaemons : (daemonsOn.get(node) ?? {}),
        requested: requestedOn.get(node) ?? {},
      };
      if (!node) continue;
      this.#loads.set(node, load);
      this.groups.set(node, nodeGroupOf(load.allocatable));
    }
  }

  static async read(reader: Reader, selection: Selection, window: number): Promise<Nodes> {
    const { until } = reader;
    const query = { selection, expectedSeries: 100 };
    const allocatable = await readObservedSeries(reader, {
      ...query,
      expression: ALLOCATABLE,
      ...overWindow(until, window),
    });
    if (allocatable.length === 0) return new Nodes([], [], []);

    const readRequests = (at: typeof current, start: number): Promise<[LabelledSamples[], LabelledSamples[]]> => {
      const read = (onlyDaemons: boolean): Promise<LabelledSamples[]> =>
        reader.collect({
          ...query,
          expression: requestsByNode(at, nodeLabelOf(allocatable), onlyDaemons),
          grid: { start, step: HOUR, length: 1 },
        });
      return Promise.all([read(false), read(true)]);
    };
    const now = await readRequests(current, until);
    if (now[0].length > 0) return new Nodes(allocatable, ...now);
    // An outage of kube-state-metrics does not empty the nodes.
    const lastHour = Math.min(lastSeen(allocatable), until);
    return new Nodes(allocatable, ...(await readRequests((series) => inStep('last', series), lastHour)));
  }

  /** The node of each pod, where it is a known one. */
  placements(observed: readonly ObservedSeries[]): Map<string, string> {
    const nodeOf = (labels: Labels): string | undefined =>
      labels.__name__ === METRICS.memory ? (labels.node ?? labels.instance) : labels[this.#label];
    const placing = named(observed, METRICS.memory, METRICS.podInfo, METRICS.requests);
    const placements = new Map<string, string>();
    for (const { labels } of placing.sort((a, b) => a.last - b.last)) {
      const node = nodeOf(labels);
      if (node && this.#loads.has(node)) placements.set(podKey(labels), node);
    }
    return placements;
  }

  roomFor({ kind, containers }: Workload, { ever, now }: Placement): NodeRoom | undefined {
    const isDaemon = traitsOf(kind).onEveryNode;
    const known = unique(isDaemon ? now : ever);
    const podsOn = groupBy(now, (node) => node);
    const running = containers.filter(({ init, sidecar }) => !init || sidecar);
    const loads = (known.length > 0 ? known : this.#present).toSorted().flatMap((node): NodeLoad | [] => {
      const load = this.#loads.get(node);
      if (!load) return [];
      const withoutOwn = (all: Amounts): Amounts =>
        amountsOf((resource) => {
          const own = (podsOn.get(node)?.length ?? 0) * sumOf(running, ({ requests }) => requests[resource] ?? 0);
          return Math.max(0, (all[resource] ?? 0) - own);
        });
      const daemons = isDaemon ? withoutOwn(load.daemons) : load.daemons;
      return { allocatable: load.allocatable, daemons, requested: withoutOwn(load.requested) };
    });
    return roomOn(kind, loads);
  }

  /** A query that was split gives a node's sum in parts. */
  #sumByNode(series: LabelledSamples[]): Map<string | undefined, Amounts> {
    const sumOfParts = (parts: LabelledSamples[]): Amounts =>
      amountsOf((resource) => {
        const total = sumOf(parts, ({ labels, values }) => (labels.resource === resource ? (values[0] ?? 0) : 0));
        return Math.round(total * AMOUNT_PER_UNIT[resource]);
      });
    const byNode = groupBy(series, ({ labels }) => labels[this.#label]);
    byNode.delete(undefined);
    return new Map([...byNode].map(([node, parts]) => [node, sumOfParts(parts)]));
  }
}

/** In cores and bytes: the most that any node had to give at any time in the grid. */
export async function readLargestNode(reader: Reader, selection: Selection, grid: Grid): Promise<Amounts> {
  const expression: Expression = (part, step) => `max by (resource) (${ALLOCATABLE(part, step)})`;
  const series = await reader.collect({ expression, selection, grid, expectedSeries: 2, history: {} });
  return amountsOf((resource) => {
    const sizes = series.filter(({ labels }) => labels.resource === resource).flatMap(({ values }) => [...values]);
    return Math.max(0, ...sizes) || undefined;
  });
}

const OF_DAEMONS = `owner_kind=~"${DESCRIPTORS.flatMap(({ kind, onEveryNode }) => (onEveryNode ? kind : [])).join('|')}"`;

/** Of the pods that have not finished. `and` and `unless`, unlike arithmetic, do not mind duplicated series. */
function requestsByNode(at: (series: Series) => Expression, node: string, onlyDaemons: boolean): Expression {
  return (selection, step) => {
    const of = (metric: string, ...matchers: string[]): string =>
      `(${at(fromExporter(metric, ...matchers))(selection, step)})`;
    const sidecars = `${of(METRICS.initRequests, RESOURCES)} and on (${CONTAINER}) ${of(METRICS.initContainerInfo, 'restart_policy="Always"')}`;
    const finished = `${of(METRICS.podPhase, 'phase=~"Succeeded|Failed"')} == 1 or ${of(METRICS.podCompletion)}`;
    const live = `(${of(METRICS.requests, RESOURCES)} or (${sidecars})) unless on (${POD}) (${finished})`;
    const wanted = onlyDaemons ? `(${live}) and on (${POD}) ${of(METRICS.podOwner, OF_DAEMONS)}` : live;
    const container = SUBJECT.map((label) => `subject_${label}`).join(',');
    return `sum by (${node},resource) (max by (${container},${node},resource) (${SUBJECT.reduce(withSubject, wanted)}))`;
  };
}

/** As `subject` does, so that two replicas of the exporter describe the same container. */
function withSubject(expression: string, label: string): string {
  const copy = (inner: string, from: string): string =>
    `label_replace(${inner},"subject_${label}","$1","${from}","(.+)")`;
  return copy(copy(expression, label), `exported_${label}`);
}

/** Where a scrape adds the exporter's own node, a pending pod has that one alone. */
function nodeLabelOf(allocatable: ObservedSeries[]): string {
  return newest(allocatable).some(({ labels }) => labels.exported_node) ? 'exported_node' : 'node';
}
