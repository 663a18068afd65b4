import { ResourceName, type ContainerResources, type WorkloadRecommendation } from '../../generated/models.ts';
import { withSizes } from '../kubernetes/pod-resources.ts';
import { sized, sizeIn, sizesAfter, toContainerResources } from '../kubernetes/sizes.ts';
import { factsOf } from '../planning/facts.ts';
import { plan } from '../planning/plan.ts';
import { DEFAULT_SETTINGS } from '../rightsizing/profiles.ts';

/** The next change from the live sizes. Undefined unless the cap on one change keeps it short of the target. */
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
  const isCapped = steps.length > 0 && heldBack.some(({ reason }) => reason === 'MaxChangePercent');
  return isCapped ? toContainerResources(sizesAfter(steps)) : undefined;
}
