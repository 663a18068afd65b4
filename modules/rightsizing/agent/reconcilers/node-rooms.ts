import type { Resources } from '../../../../generated/models.ts';
import { getOrCreate, groupBy, sumOf } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Node, Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { podTotal } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import { controllerOf, isLive } from '../../../../platform/domain/kubernetes/pods.ts';
import { mayRunOn } from '../../../../platform/domain/kubernetes/scheduling.ts';
import { amountIn } from '../../../../platform/domain/kubernetes/sizes.ts';
import { templateOf } from '../../../../platform/domain/kubernetes/workloads.ts';
import { formatAmounts, type Amounts, type NodeRoom } from '../../../../platform/domain/workload.ts';
import type { Target } from '../../domain/applying/situation.ts';
import { roomOn, type NodeLoad } from '../../domain/sizing/node-room.ts';
import type { ClusterView } from '../cluster-view.ts';

/** Seconds. A survey reads every pod, so all workloads share it. */
const FRESH_FOR = 10;

interface Survey {
  at: number;
  podsByNode: Map<string | undefined, Pod[]>;
  /** By a DaemonSet's UID, or by what a template asks of a node. */
  rooms: Map<string, { room?: NodeRoom }>;
}

/** How large a workload's pods can grow on the nodes that there are now. */
export class NodeRooms {
  readonly #view: ClusterView;
  readonly #requests = new WeakMap<Pod, Amounts>();
  #survey?: Survey;

  constructor(view: ClusterView) {
    this.#view = view;
  }

  /** Undefined where no node would take the pods, as when their pool is scaled to zero. */
  of({ workload: { kind }, object, pods, nodeOf, now, nodeGroup }: Target): Resources | undefined {
    if (!this.#survey || now - this.#survey.at >= FRESH_FOR) {
      const podsByNode = groupBy(this.#view.pods.list().filter(isLive), ({ spec }) => spec.nodeName);
      this.#survey = { at: now, podsByNode, rooms: new Map() };
    }
    const { podsByNode, rooms } = this.#survey;
    const { spec } = templateOf(object);
    const isDaemon = traitsOf(kind).onEveryNode;
    const key = JSON.stringify(
      isDaemon ? [object.metadata.uid, nodeGroup] : [spec.nodeSelector, spec.affinity, spec.tolerations],
    );
    const { room } = getOrCreate(rooms, key, () => {
      const nodes = isDaemon
        ? pods.flatMap((pod) => nodeOf(pod) ?? [])
        : this.#view.nodes.list().filter((node) => mayRunOn(spec, node));
      const others = ({ metadata }: Node): Pod[] =>
        (podsByNode.get(metadata.name) ?? []).filter(
          (pod) => !isDaemon || controllerOf(pod)?.uid !== object.metadata.uid,
        );
      const loads = nodes.map((node) => this.#loadOf(node, others(node)));
      return { room: roomOn(kind, loads) };
    });
    return room && { requests: formatAmounts(room.requests), limits: formatAmounts(room.limits) };
  }

  #loadOf({ status }: Node, pods: readonly Pod[]): NodeLoad {
    return {
      allocatable: { cpu: amountIn(status?.allocatable, 'cpu'), memory: amountIn(status?.allocatable, 'memory') },
      daemons: this.#requestedBy(pods.filter((pod) => traitsOf(controllerOf(pod)?.kind).onEveryNode)),
      requested: this.#requestedBy(pods),
    };
  }

  #requestedBy(pods: readonly Pod[]): Amounts {
    const all = pods.map((pod) => {
      const amounts = this.#requests.get(pod) ?? {
        cpu: podTotal(pod.spec, 'cpu').request,
        memory: podTotal(pod.spec, 'memory').request,
      };
      this.#requests.set(pod, amounts);
      return amounts;
    });
    return { cpu: sumOf(all, ({ cpu = 0 }) => cpu), memory: sumOf(all, ({ memory = 0 }) => memory) };
  }
}
