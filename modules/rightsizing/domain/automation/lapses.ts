// Why an approval no longer holds. It is leave to apply the values that its giver saw, whichever run they come from.
import { ResourceName, type WorkloadRecommendation } from '../../../../generated/models.ts';
import { readable } from '../explaining/amounts.ts';
import { sameSize, sizeIn } from '../../../../platform/domain/kubernetes/sizes.ts';
import type { Modes } from '../policy/exclusion.ts';

export const LAPSES = {
  expired: 'It expired before the agent applied it.',
  replaced: 'A newer approval replaced it.',
  withdrawn: 'The workload no longer has a recommendation.',
  clusterDeleted: 'The cluster was removed from the hub.',
};

/** Undefined when the later recommendation advises the same for the resources in audit. */
export function lapseByRun(
  approved: WorkloadRecommendation | undefined,
  latest: WorkloadRecommendation | undefined,
  modes: Modes,
): string | undefined {
  if (!approved || !latest) return LAPSES.withdrawn;
  const difference = ResourceName.filter((resource) => modes[resource] === 'audit')
    .map((resource) => differenceIn(resource, approved, latest))
    .find(Boolean);
  return difference && `A later run advises other values: ${difference}.`;
}

/** Nobody has reviewed the change to a resource that only now needs approval. */
export function lapseByModes(before: Modes, after: Modes): string | undefined {
  const audited = ResourceName.filter((resource) => after[resource] === 'audit');
  if (audited.length > 0 && audited.every((resource) => before[resource] === 'audit')) return undefined;
  return `The modes changed, to ${after.cpu} for CPU and ${after.memory} for memory.`;
}

function differenceIn(
  resource: ResourceName,
  approved: WorkloadRecommendation,
  latest: WorkloadRecommendation,
): string | undefined {
  for (const container of latest.containers) {
    const earlier = approved.containers.find(({ name }) => name === container.name);
    if (!earlier) return `the container ${container.name} is new`;
    const [was, is] = [sizeIn(earlier.recommended, resource), sizeIn(container.recommended, resource)];
    if (sameSize(was, is)) continue;
    const field = was.request === is.request ? 'limit' : 'request';
    const [from, to] = [earlier, container].map((one) => readable(one.recommended[`${field}s`]?.[resource], resource));
    return `${to} instead of ${from} for the ${resource} ${field} of ${container.name}`;
  }
  const [from, to] = [approved, latest].map(({ hpa }) =>
    hpa?.metric === resource ? hpa.recommendedTarget : undefined,
  );
  return from === to ? undefined : `another ${resource} target for the autoscaler`;
}
