// How far one slot may move towards its recommendation in one change.
import type { ContainerRecommendation, ResourceName } from '../../../generated/models.ts';
import type { Rules } from '../../policy/rules.ts';
import { MIB } from '../../quantity.ts';
import { roundUp } from '../../rounding.ts';
import { liveSize } from '../live.ts';
import { blocked, type Notice } from '../pass.ts';
import type { Advice, Situation } from '../situation.ts';
import { isNear, sameSize, sizeIn, tightens, type Size, type Slot, type Step } from '../../kubernetes/sizes.ts';
import type { Hold } from '../state.ts';

/** What is left to do, and why the rest is not done. */
export interface Draft {
  steps: Step[];
  refusals: Notice[];
}

const ROUNDING: Record<ResourceName, number> = { cpu: 1, memory: MIB };
const STARVATION = {
  cpu: { flag: 'throttled', reason: 'Throttled', symptom: 'is being throttled' },
  memory: { flag: 'oom-killed', reason: 'OOMKilled', symptom: 'was OOM-killed' },
} as const;

export function draftSteps(situation: Situation, holds: readonly Hold[], resources: readonly ResourceName[]): Draft {
  const { recommendation: advice, policy } = situation;
  const draft: Draft = { steps: [], refusals: [] };
  if (!advice) return draft;
  for (const container of advice.containers) {
    for (const resource of resources) {
      const slot = { container: container.name, resource };
      // The metrics also show containers that were injected into the pods. Those are not the workload's to size.
      const from = liveSize(situation, holds, slot);
      if (!from) continue;
      let wanted = wantedSize(container, { resource, from }, policy.rules);
      const starvation = starvationOf(advice, container, slot);
      if (starvation && tightens({ from, to: withinTolerance(from, wanted) })) {
        draft.refusals.push(starvation);
        wanted = noTighter(from, wanted);
      }
      const to = bounded({ ...slot, from, to: wanted }, policy.rules);
      if (!sameSize(from, to)) draft.steps.push({ ...slot, from, to });
    }
  }
  return draft;
}

function wantedSize(advice: ContainerRecommendation, step: Pick<Step, 'resource' | 'from'>, rules: Rules): Size {
  const { resource, from } = step;
  const [seen, recommended] = [sizeIn(advice.current, resource), sizeIn(advice.recommended, resource)];
  const removesLimit = advice.removeLimits?.includes(resource) ?? false;
  // Without data the hub repeats what it saw, which may be older than what is live.
  if (recommended.request === undefined || (sameSize(seen, recommended) && !removesLimit)) return from;
  const { request, limit = from.limit } = recommended;
  if (removesLimit) return { request };
  const keepsLimit = resource === 'cpu' ? rules.cpuLimits === 'keep' : !rules.memoryLimitEqualsRequest;
  if (!keepsLimit) return { request, limit };
  const raisedTo = limit !== undefined && limit > (seen.limit ?? Infinity) ? limit : 0;
  return { request, limit: from.limit && Math.max(from.limit, raisedTo) };
}

function starvationOf(advice: Advice, container: ContainerRecommendation, slot: Slot): Notice | undefined {
  const { flag, reason, symptom } = STARVATION[slot.resource];
  if (!advice.riskFlags.includes(flag) && !container.riskFlags?.includes(flag)) return undefined;
  const message = `The workload ${symptom}, so the ${slot.resource} of ${slot.container} is not lowered.`;
  return blocked(reason, message, { resources: [slot.resource] });
}

function noTighter(from: Size, to: Size): Size {
  return {
    request: Math.max(from.request ?? 0, to.request ?? 0) || undefined,
    limit: from.limit && to.limit && Math.max(from.limit, to.limit),
  };
}

function bounded({ resource, from, to }: Step, rules: Rules): Size {
  const capped = (field: keyof Size): number | undefined =>
    to[field] && Math.max(to[field], lowestAllowed(from[field], resource, rules));
  const wanted = capped('request');
  const { request, limit } = withinTolerance(from, {
    request: wanted && Math.max(wanted, rules.minimum[resource]),
    limit: capped('limit'),
  });
  return { request, limit: limit && Math.max(limit, request ?? 0) };
}

export function lowestAllowed(live: number | undefined, resource: ResourceName, rules: Rules): number {
  if (live === undefined) return 0;
  return Math.min(live, roundUp((live * (100 - rules.maxChangePercent)) / 100, ROUNDING[resource]));
}

export function withinTolerance(from: Size, to: Size): Size {
  const settle = (field: keyof Size): number | undefined => (isNear(from[field], to[field]) ? from : to)[field];
  return { request: settle('request'), limit: settle('limit') };
}

/** Takes out each step for which `check` has a reason. */
export function refuseSteps(draft: Draft, check: (step: Step) => Notice | undefined): void {
  draft.steps = draft.steps.filter((step) => {
    const refusal = check(step);
    if (refusal) draft.refusals.push({ resources: [step.resource], ...refusal });
    return !refusal;
  });
}
