// When pauses and approvals end. An approval is leave to apply the values that its giver saw, whichever run they come
// from, and lapses when those no longer hold.
import {
  ResourceName,
  type ApprovalRequest,
  type Automation,
  type AutomationUpdate,
  type ContainerResources,
  type WorkloadRecommendation,
} from '../../../generated/models.ts';
import { unlessEmpty } from '../../../platform/domain/collections.ts';
import { withSizes } from '../../../platform/domain/kubernetes/pod-resources.ts';
import {
  findSlot,
  sameSize,
  sized,
  sizeIn,
  sizesAfter,
  toContainerResources,
} from '../../../platform/domain/kubernetes/sizes.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { requireTime } from '../../../platform/domain/time-range.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { readable } from './explaining/amounts.ts';
import { factsOf } from './planning/facts.ts';
import { plan } from './planning/plan.ts';
import type { Modes } from './policy/exclusion.ts';
import { DEFAULT_SETTINGS } from './sizing/profiles.ts';

const APPROVAL_LASTS = { byDefault: DAY, atMost: 7 * DAY };

export const LAPSES = {
  expired: 'It expired before the agent applied it.',
  replaced: 'A newer approval replaced it.',
  withdrawn: 'The workload no longer has a recommendation.',
  clusterDeleted: 'The cluster was removed from the hub.',
};

export function parseResumeAt({ paused, resumeAt }: AutomationUpdate, now: number): number | undefined {
  if (resumeAt === undefined) return undefined;
  const time = requireTime(resumeAt, 'invalid_resume_at');
  if (paused && time > now) return time;
  throw new Problem(400, 'invalid_resume_at', 'resumeAt must be in the future, and goes with paused: true only.');
}

/** Bringing the end of a pause forward is as good as resuming. */
export function resumesSooner(before: Automation, after: Automation): boolean {
  const endOf = ({ resumeAt }: Automation): number => (resumeAt === undefined ? Infinity : Date.parse(resumeAt));
  return !after.paused || (before.paused && endOf(after) < endOf(before));
}

export function parseApprovalExpiry({ expiresAt }: ApprovalRequest, now: number): number {
  if (expiresAt === undefined) return now + APPROVAL_LASTS.byDefault;
  const time = requireTime(expiresAt, 'invalid_expiry');
  if (time > now && time <= now + APPROVAL_LASTS.atMost) return time;
  throw new Problem(400, 'invalid_expiry', `expiresAt must be within the next ${APPROVAL_LASTS.atMost / DAY} days.`);
}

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
