import { ResourceName, type ContainerResources, type WorkloadRecommendation } from '../../../../generated/models.ts';
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { withSizes } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import {
  findSlot,
  sized,
  sizeIn,
  sizesAfter,
  toContainerResources,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { factsOf } from '../planning/facts.ts';
import { plan } from '../planning/plan.ts';
import { DEFAULT_SETTINGS } from '../sizing/profiles.ts';

/** The parts of the next change from the live sizes that the cap on one change keeps short of their target. */
export function cappedStep(
  advice: WorkloadRecommendation,
  live: readonly ContainerResources[],
  maxChangePercent: number,
): ContainerResources[] | undefined {
  const facts = factsOf(advice);
  const sizes = live.flatMap((container) =>
    ResourceName.map((resource) => sized({ container: container.name, resource }, sizeIn(container, resource))),
  );
  const policy = { ...DEFAULT_SETTINGS, ...advice.settings, maxChangePercent };
  const { steps, heldBack } = plan(advice, policy, { ...facts, pod: withSizes(facts.pod, sizes) });
  const capped = heldBack.filter(({ reason }) => reason === 'MaxChangePercent');
  return unlessEmpty(toContainerResources(sizesAfter(steps.filter((step) => findSlot(capped, step)))));
}
