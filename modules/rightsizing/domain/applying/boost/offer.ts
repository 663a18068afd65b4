// Which boost a workload's new pods get. The leader decides that, and the webhook of any replica hands it out.
import { sumOf } from '../../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../../platform/domain/kubernetes/kinds.ts';
import type { ContainerSpec, Node, PodSpec } from '../../../../../platform/domain/kubernetes/objects.ts';
import {
  hasPodLevelResources,
  podTotal,
  qosClass,
  withSizes,
} from '../../../../../platform/domain/kubernetes/pod-resources.ts';
import {
  resizeObstacle,
  resourceFieldOf,
  restartsOnResize,
  runningContainers,
} from '../../../../../platform/domain/kubernetes/pods.ts';
import { mayRunOn } from '../../../../../platform/domain/kubernetes/scheduling.ts';
import { hasLabels } from '../../../../../platform/domain/kubernetes/selectors.ts';
import { amountIn, sameSize, sizeAt, sizesAfter, type Step } from '../../../../../platform/domain/kubernetes/sizes.ts';
import { desiredPods, templateOf } from '../../../../../platform/domain/kubernetes/workloads.ts';
import { CORE } from '../../../../../platform/domain/quantity.ts';
import { FIRST_MINOR_WITH_RESIZE } from '../guardrails/in-place.ts';
import { limitRangeViolation } from '../guardrails/limit-range.ts';
import { quotaShortfall } from '../guardrails/quota.ts';
import { verticalAutoscalerRefusal } from '../guardrails/vertical-autoscaler.ts';
import { haltOf } from '../halts.ts';
import { limitRangeItems, newPod } from '../live.ts';
import type { Pass } from '../pass.ts';
import type { Situation } from '../situation.ts';
import type { State } from '../state.ts';

type Offer = State['startupBoost'];
type Admission = Pick<Situation, 'limitRanges' | 'quotas'>;

export function offerBoost(pass: Pass): Offer {
  const { situation, state } = pass;
  const { startupBoost: factor = 1 } = situation.policy.rules;
  if (factor === 1) return undefined;
  const obstacle = obstacleOf(pass);
  if (obstacle) return { moves: [], heldBack: obstacle };

  const pod = withSizes(newPod(situation), state.holds);
  const moves = boostsFor(situation, pod, factor);
  const pods = desiredPods(situation.workload.kind, situation.object);
  if (moves.length === 0) {
    const heldBack =
      'No container can have more CPU and give it back. It needs a CPU request with room above it, and no VPA, ' +
      'cores of its own, restart on a resize or variable that is taken from its CPU.';
    return { moves, heldBack };
  }
  const undone = state.undoneAt && 'Changes were stopped with `allot undo`.';
  return { moves, pods, heldBack: haltOf(situation)?.message ?? undone ?? refusalOf(pod, moves, pods, situation) };
}

/** The part of the offer that a pod with this spec gets. */
export function boostsAdmitted(pod: PodSpec, offer: Offer, admission: Admission): Step[] {
  if (!offer || offer.heldBack || hasPodLevelResources(pod)) return [];
  const moves = offer.moves.filter((move) => sameSize(sizeAt(pod, move) ?? {}, move.from));
  return refusalOf(pod, moves, offer.pods ?? 0, admission) ? [] : moves;
}

/** A boost must never be the reason that this pod is refused, or one that starts beside it. */
function refusalOf(
  before: PodSpec,
  moves: Step[],
  pods: number,
  { limitRanges, quotas }: Admission,
): string | undefined {
  const after = withSizes(before, sizesAfter(moves));
  if (qosClass(after) !== qosClass(before))
    return 'The boost would change the QoS class, which no resize can take back.';
  return limitRangeViolation(limitRanges, after) ?? quotaShortfall(quotas, { before, after, replaced: pods, added: 1 });
}

function obstacleOf({ situation, state, pods }: Pass): string | undefined {
  const { policy, agent, workload, object, kubernetesMinor = 0 } = situation;
  const { spec } = templateOf(object);
  if (policy.rules.modes.cpu !== 'auto-patch') return 'The CPU mode is not auto-patch.';
  if (situation.nodeGroup) return 'It is sized by node group.';
  if (object.templateKeeper) return `${object.templateKeeper} may replace a pod that differs from its own spec.`;
  if (!agent.hasWebhook) return 'The agent runs without its webhook.';
  if (traitsOf(workload.kind).runsToCompletion) return 'Its pods run to completion.';
  if (hasPodLevelResources(spec)) return 'Its pods have resources as a whole.';
  if (kubernetesMinor < FIRST_MINOR_WITH_RESIZE) return 'Kubernetes before 1.33 cannot take a boost back.';
  if (state.fallbackReason === 'ResizeInfeasible' || pods.some((pod) => resizeObstacle(pod) === 'Infeasible'))
    return 'A resize of its pods has been refused.';
  // At admission nobody knows which node a pod will get.
  const unfit = situation.allNodes().find((node) => mayRunOn(spec, node) && !canResize(node, situation));
  return unfit && `Its pods may run on ${unfit.metadata.name}, where a boost cannot be taken back in place.`;
}

function canResize({ metadata: { labels }, status }: Node, { agent }: Situation): boolean {
  const minor = Number(/^v1\.(\d+)/.exec(status?.nodeInfo?.kubeletVersion ?? '')?.[1]);
  const isExcluded = agent.unsupportedNodes.some((unsupported) => hasLabels(labels, unsupported));
  return minor >= FIRST_MINOR_WITH_RESIZE && labels?.['kubernetes.io/os'] !== 'windows' && !isExcluded;
}

/** A variable such as GOMAXPROCS would keep the boosted value for good. */
function canGiveBack(container: ContainerSpec): boolean {
  return !restartsOnResize(container, 'cpu') && !container.env?.some((one) => resourceFieldOf(one)?.endsWith('.cpu'));
}

function boostsFor(situation: Situation, pod: PodSpec, factor: number): Step[] {
  const { object, nodeRoom, limitRanges, policy } = situation;
  const isGuaranteed = qosClass(pod) === 'Guaranteed';
  // The static CPU manager gives a Guaranteed container with whole cores its own, and cannot resize it.
  const hasOwnCores = (request: number): boolean => isGuaranteed && request % CORE === 0;
  const wanted = runningContainers(templateOf(object).spec)
    .filter(canGiveBack)
    .flatMap(({ name }) => {
      const slot = { container: name, resource: 'cpu' as const };
      const { request, limit } = sizeAt(pod, slot) ?? {};
      const from = { request, limit };
      const isOurs = !verticalAutoscalerRefusal(situation, { ...slot, from, to: from });
      return request && isOurs && !hasOwnCores(request) ? { ...slot, from, request, limit } : [];
    });

  const room = (amountIn(nodeRoom?.requests, 'cpu') ?? Infinity) - (podTotal(pod, 'cpu').request ?? 0);
  const requestFactor = Math.min(factor, 1 + room / sumOf(wanted, ({ request }) => request));
  const maxima = limitRangeItems(limitRanges, 'Container').map(({ max }) => amountIn(max, 'cpu') ?? Infinity);
  const mostLimit = Math.min(amountIn(nodeRoom?.limits, 'cpu') ?? Infinity, ...maxima);
  const mostRequest = Math.min(amountIn(policy.settings.maxRequests, 'cpu') ?? Infinity, mostLimit);
  const grown = (amount: number, by: number, most: number): number =>
    Math.max(amount, Math.min(Math.floor(amount * by), most));

  return wanted.flatMap(({ request: regular, limit, ...move }) => {
    const whole = grown(regular, requestFactor, mostRequest);
    const request = hasOwnCores(whole) ? whole - 1 : whole;
    const to = { request, limit: isGuaranteed ? request : limit && grown(limit, factor, mostLimit) };
    return sameSize(move.from, to) ? [] : { ...move, to };
  });
}
