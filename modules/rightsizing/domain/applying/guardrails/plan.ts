// Fits the plan to what the cluster admits now, and chooses the way to carry it out. A slot that cannot move is vetoed
// and the rest is planned again, so that the plan's own rules hold for whatever is left.
import { ResourceName } from '../../../../../generated/models.ts';
import { traitsOf } from '../../../../../platform/domain/kubernetes/kinds.ts';
import { qosClass, withSizes } from '../../../../../platform/domain/kubernetes/pod-resources.ts';
import {
  findSlot,
  isNear,
  resourcesOf,
  sameSize,
  sizesAfter,
  type Size,
  type Step,
} from '../../../../../platform/domain/kubernetes/sizes.ts';
import { CORE } from '../../../../../platform/domain/quantity.ts';
import { targetAfter, targetBounds, watches } from '../../planning/autoscaler.ts';
import type { Facts } from '../../planning/facts.ts';
import type { Plan } from '../../planning/plan.ts';
import { serverSideApplyNotice, templateApplier } from '../conflict.ts';
import { loopsOnKills } from '../crash-loops.ts';
import { liveFacts, planStep } from '../live-plan.ts';
import { blocked, type Notice, type Pass } from '../pass.ts';
import type { Advice } from '../situation.ts';
import type { Method, TargetMove } from '../state.ts';
import { admissionRefusal } from './admission.ts';
import { withinApproval } from './approval.ts';
import { cooldownObjection, unresolvedConflict } from './cooldowns.ts';
import { disruptionRefusal, pausedRolloutRefusal } from './disruption.ts';
import type { Guardrail, Objection } from './guardrail.ts';
import { canResizePods, resizeObjection } from './in-place.ts';
import { withinLimitRanges } from './limit-range.ts';
import { verticalAutoscalerRefusal } from './vertical-autoscaler.ts';

export interface ChangePlan {
  steps: Step[];
  method: Method;
  target?: TargetMove;
  /** Why the rest is not done. */
  refusals: Notice[];
}

/** `planned` is the step as the plan has it. */
type Fitted = Step & { planned: Step; objections: Objection[] };

export function planChange(
  pass: Pass,
  advice: Advice,
  resources: readonly ResourceName[],
  waits: readonly Guardrail[] = [],
): ChangePlan {
  const { situation, state } = pass;
  const facts = liveFacts(situation, advice, state.holds);
  const guardrails: Guardrail[] = [
    (step) => verticalAutoscalerRefusal(situation, step),
    (step) => withinLimitRanges(situation, step),
    (step) => withinApproval(situation, advice, step),
    (step) => cooldownObjection(pass, step),
    ...waits,
  ];
  const vetoed: Fitted[] = [];
  for (;;) {
    const planned = planStep(situation, advice, facts, { resources, staying: vetoed });
    const { steps, method, refused } = fit(pass, facts, planned, guardrails);
    vetoed.push(...refused);
    if (refused.length > 0) continue;
    return {
      steps: steps.map(({ container, resource, from, to }) => ({ container, resource, from, to })),
      method,
      target: targetMove(facts, planned, steps),
      refusals: [...heldBackBy(planned), ...noticesOf(pass, [...vetoed, ...steps])],
    };
  }
}

function fit(
  pass: Pass,
  facts: Facts,
  planned: Plan,
  guardrails: readonly Guardrail[],
): { steps: Fitted[]; method: Method; refused: Fitted[] } {
  let steps = planned.steps.map((step) => guardrails.reduce(shorten, { ...step, planned: step, objections: [] }));
  // Old and new pods differ while the target moves, which only a rollout keeps short and reversible.
  const coupled = steps.filter((step) => movesTarget(facts, step));
  const method = coupled.length > 0 ? 'rollout' : methodOf(pass, steps);
  if (method === 'resize' && !steps.some(isFutile)) {
    steps = steps.map((step) => shorten(step, (one) => resizeObjection(pass, one)));
  }
  const refused = [
    () => steps.filter(isFutile),
    () => breakingThePlan(pass, facts, planned, steps),
    () => unadmitted(pass, steps, method, coupled),
  ].reduce<Fitted[]>((found, find) => (found.length > 0 ? found : find()), []);
  return { steps, method, refused };
}

function methodOf(pass: Pass, steps: readonly Step[]): Method {
  const { situation, state } = pass;
  if (templateApplier(situation)) return 'resize';
  const rollsOut = state.fallbackReason ?? situation.policy.rules.strategy !== 'in-place';
  return rollsOut || needsNewPods(pass, steps) ? 'rollout' : 'resize';
}

/** A resize does not end a crash loop of OOM kills. A StatefulSet's rollout would wait for that pod for ever. */
function needsNewPods(pass: Pass, steps: readonly Step[]): boolean {
  const { situation, pods } = pass;
  const { waitsForBrokenPods } = traitsOf(situation.workload.kind).rollout;
  if (waitsForBrokenPods || !pods.some((pod) => loopsOnKills(pod, sizesAfter(steps)))) return false;
  return !(
    disruptionRefusal(situation, 'rollout', steps) ??
    pausedRolloutRefusal(situation) ??
    unresolvedConflict(pass, steps)
  );
}

function shorten(step: Fitted, guardrail: Guardrail): Fitted {
  const objection = sameSize(step.from, step.to) ? undefined : guardrail(step);
  const to = objection?.upTo ?? step.from;
  return !objection || sameSize(to, step.to) ? step : { ...step, to, objections: [...step.objections, objection] };
}

/** Too little of it is left, or what is left parts an equal pair or a whole core. */
function isFutile({ resource, from, to, planned, objections }: Fitted): boolean {
  if (objections.length === 0) return false;
  const isPair = ({ request, limit }: Size): boolean => limit !== undefined && request === limit;
  const isWhole = (size: Size): boolean => resource === 'cpu' && isPair(size) && (size.limit ?? 0) % CORE === 0;
  return (
    (isNear(from.request, to.request) && isNear(from.limit, to.limit)) ||
    (to.request ?? 0) > (to.limit ?? Infinity) ||
    (isPair(from) && isPair(planned.to) && !isPair(to) && !objections.some(({ partsPair }) => partsPair)) ||
    (isWhole(from) && isWhole(planned.to) && !isWhole(to))
  );
}

/** The shortened steps, if the pod would get another QoS class from them, or no target could follow them. */
function breakingThePlan({ situation }: Pass, facts: Facts, planned: Plan, steps: readonly Fitted[]): Fitted[] {
  const shortened = steps.filter(({ objections }) => objections.length > 0);
  const classAfter = (taken: readonly Step[]): string => qosClass(withSizes(facts.pod, sizesAfter(taken)));
  if (![classAfter([]), classAfter(planned.steps)].includes(classAfter(steps))) return shortened;
  const target = targetMove(facts, planned, steps);
  if (!facts.hpa || !target) return [];
  const { min, max } = targetBounds(facts.hpa, situation.policy.settings);
  return target.to < min || target.to > max ? shortened.filter((step) => movesTarget(facts, step.planned)) : [];
}

/** Where both resources are not admitted together, one alone may be. */
function unadmitted(pass: Pass, steps: readonly Fitted[], method: Method, coupled: readonly Fitted[]): Fitted[] {
  const refusal = steps.length > 0 ? (unresizable(pass, method) ?? admissionRefusal(pass, steps, method)) : undefined;
  if (!refusal) return [];
  const alone = ResourceName.map((resource) => steps.filter((step) => step.resource === resource));
  const uncoupled = coupled.length > 0 ? steps.filter((step) => !findSlot(coupled, step)) : [];
  const isAdmitted = (own: Fitted[]): boolean =>
    own.length > 0 && own.length < steps.length && !admissionRefusal(pass, own, method);
  const kept = alone.find(isAdmitted) ?? uncoupled;
  return steps
    .filter((step) => !kept.includes(step))
    .map((step) => ({ ...step, objections: [refusal, ...step.objections] }));
}

function unresizable({ situation }: Pass, method: Method): Notice | undefined {
  if (method === 'rollout' || canResizePods(situation) || !templateApplier(situation)) return undefined;
  return blocked('RolloutRequired', 'This cluster cannot resize pods in place.', { needsRollout: true });
}

function movesTarget({ hpa, pod }: Facts, step: Step): boolean {
  return step.from.request !== step.to.request && watches(hpa, pod, step);
}

function targetMove(facts: Facts, planned: Plan, steps: readonly Fitted[]): TargetMove | undefined {
  const { hpa, pod } = facts;
  if (!hpa || !steps.some((step) => movesTarget(facts, step))) return undefined;
  const isAsPlanned = steps.every((step) => !watches(hpa, pod, step) || step.to.request === step.planned.to.request);
  const to = (isAsPlanned ? planned.hpa?.recommendedTarget : undefined) ?? targetAfter(hpa, pod, sizesAfter(steps));
  return { name: hpa.name, resource: hpa.metric, from: hpa.currentTarget, to };
}

/** A capped step is no refusal: the next one follows. */
function heldBackBy({ heldBack, steps }: Plan): Notice[] {
  return heldBack
    .filter((held) => held.reason !== 'MaxChangePercent' || !findSlot(steps, held))
    .map(({ reason, message, resource }) => blocked(reason, message, { resources: [resource] }));
}

/** What only a rollout could do is offered as a patch, where the template is not the agent's to write. */
function noticesOf({ situation }: Pass, steps: readonly Fitted[]): Notice[] {
  const applier = templateApplier(situation);
  const offered = steps.filter(({ objections }) => applier && objections.some(({ needsRollout }) => needsRollout));
  const notices = steps
    .filter((step) => !offered.includes(step))
    .flatMap(({ objections }) =>
      objections.map((objection) => {
        const concerned = steps.filter((step) => step.objections.includes(objection));
        return { ...objection, resources: resourcesOf(concerned) };
      }),
    );
  if (!applier || offered.length === 0) return notices;
  return [serverSideApplyNotice(situation, applier, sizesAfter(offered.map(({ planned }) => planned))), ...notices];
}

/** A rollout replaces the pods, so it also writes what so far only they have. */
export function withResizedHolds({ state }: Pass, steps: readonly Step[], resources: readonly ResourceName[]): Step[] {
  const resized = state.holds.filter(
    (hold) => resources.includes(hold.resource) && !sameSize(hold.size, hold.declared) && !findSlot(steps, hold),
  );
  return [...steps, ...resized.map(({ container, resource, size }) => ({ container, resource, from: size, to: size }))];
}
