// The one plan, on what the live objects show.
import { ResourceName } from '../../../../generated/models.ts';
import { withSizes } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import { allContainers, containerIn, controllerOf } from '../../../../platform/domain/kubernetes/pods.ts';
import { slotsOf, type Slot } from '../../../../platform/domain/kubernetes/sizes.ts';
import { templateOf } from '../../../../platform/domain/kubernetes/workloads.ts';
import { autoscalerOf, factsOf, withAutoscaler, withTemplates, type Facts } from '../planning/facts.ts';
import { plan, type Plan } from '../planning/plan.ts';
import { targetApplier, templateApplier } from './conflict.ts';
import { liveSizes, newPod } from './live.ts';
import type { Advice, Situation } from './situation.ts';
import type { Hold } from './state.ts';

export function liveFacts(situation: Situation, advice: Advice, holds: readonly Hold[]): Facts {
  const known = factsOf(advice);
  const read = withTemplates(known, allContainers(templateOf(situation.object).spec));
  const { hpa, ...facts } = withAutoscaler(read, autoscalerOf(situation.autoscalers));
  return {
    ...facts,
    pod: withSizes(newPod(situation), liveSizes(situation, holds)),
    jvms: situation.policy.rules.detectJvm ? read.jvms : known.jvms,
    hpa: hpa && { ...hpa, obstacle: targetObstacle(situation) ?? hpa.obstacle },
    nodeRoom: situation.nodeRoom ?? known.nodeRoom,
  };
}

function targetObstacle(situation: Situation): string | undefined {
  if (!situation.policy.rules.hpa.coordinate)
    return 'set hpa.coordinate in the policy to move its target along with them';
  const owner = situation.autoscalers.map(controllerOf).find(Boolean);
  if (owner) return `the ${owner.kind} ${owner.name} sets its target`;
  const { templateKeeper } = situation.object;
  if (templateKeeper) return `the template belongs to ${templateKeeper}. Move both at the source`;
  const applier = situation.autoscalers.map(targetApplier).find(Boolean) ?? templateApplier(situation);
  return applier && `${applier} applies them or the target server-side. Move both at the source with \`allot patch\``;
}

/** One capped step for these resources, around the slots that are to stay. Those get no reason in `heldBack`. */
export function planStep(
  { object, policy }: Situation,
  advice: Advice,
  facts: Facts,
  { resources, staying = [] }: { resources: readonly ResourceName[]; staying?: readonly Slot[] },
): Plan {
  // The metrics also show containers that were injected into the pods. Those are not the workload's to size.
  const isOurs = ({ container, resource }: Slot): boolean =>
    resources.includes(resource) && containerIn(templateOf(object).spec, container) !== undefined;
  const vetoes = [...staying, ...slotsOf(advice.containers).filter((slot) => !isOurs(slot))].map(
    ({ container, resource }) => ({ container, resource, reason: '', message: '' }),
  );
  const settings = { ...policy.settings, excluded: undefined, maxChangePercent: policy.rules.maxChangePercent };
  const planned = plan(advice, settings, { ...facts, vetoes });
  return { ...planned, heldBack: planned.heldBack.filter(({ reason }) => reason) };
}

export function advisedResources({ policy }: Situation): ResourceName[] {
  return ResourceName.filter((resource) => policy.rules.modes[resource] !== 'off');
}
