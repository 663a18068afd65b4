// The plan for one workload's manifests, and whether they are the ones that it was made for.
import type { OriginalValues } from '../../../../generated/models.ts';
import { describeSize, findSlot, slotName } from '../../../../platform/domain/kubernetes/sizes.ts';
import { watches } from '../planning/autoscaler.ts';
import type { HeldBack } from '../planning/facts.ts';
import { plan, type Plan } from '../planning/plan.ts';
import { policyOf } from './advice.ts';
import { manifestFacts, type ManifestFacts, type ManifestSlot, type ManifestContext } from './manifest-facts.ts';
import type { Match } from './matching.ts';
import { admitted, gives } from './written.ts';

export interface ManifestPlan extends ManifestFacts {
  planned: Plan;
  /** The first value that is neither where the plan starts nor where it ends, in words. */
  difference?: string;
}

/** Where the agent has changed a workload, its manifests still have the values from before that. */
export function planManifests(match: Match, context: ManifestContext): ManifestPlan {
  const { original } = match.advice;
  const fromOriginal = original && planFrom(match, context, original);
  return fromOriginal && !fromOriginal.difference ? fromOriginal : planFrom(match, context);
}

function planFrom(match: Match, context: ManifestContext, original?: OriginalValues): ManifestPlan {
  const known = manifestFacts(match, context, original);
  const planWith = (more: HeldBack[]): Plan =>
    plan(match.advice, policyOf(match.advice), { ...known.facts, vetoes: [...(known.facts.vetoes ?? []), ...more] });
  const first = planWith([]);
  const vetoes = underDefaultLimits(known, first);
  const planned = vetoes.length > 0 ? planWith(vetoes) : first;
  return { ...known, planned, difference: differenceOf(known, planned) };
}

/** A manifest cannot remove a LimitRange's default limit, and no pod is admitted with a request above it. */
function underDefaultLimits({ slots }: ManifestFacts, { steps }: Plan): HeldBack[] {
  return slots.flatMap(({ container, resource, written, from }) => {
    const to = findSlot(steps, { container, resource })?.to;
    if (!written || !to || (written.limit ?? to.limit) !== undefined || !gives(written, from, from)) return [];
    const message =
      'its limit is a default of the namespace, which a manifest cannot remove, and the request would pass it';
    return (to.request ?? 0) > (from.limit ?? Infinity) ? [{ container, resource, reason: 'LimitRange', message }] : [];
  });
}

function differenceOf({ slots, target, facts }: ManifestFacts, { steps, hpa }: Plan): string | undefined {
  const isDone = ({ written, from, ...slot }: ManifestSlot): boolean =>
    !written || gives(written, findSlot(steps, slot)?.to ?? from, from);
  const isUntouched = ({ written, from }: ManifestSlot): boolean => !written || gives(written, from, from);

  // A target is right only with its requests, so one of them without the other is someone's edit.
  const watched = slots.filter((slot) => watches(facts.hpa, facts.pod, slot));
  const seen = facts.hpa?.currentTarget;
  const planned = hpa?.recommendedTarget ?? seen;
  if (target && target.percent !== seen && !(target.percent === planned && watched.every(isDone))) {
    return `the manifest gives ${target.autoscaler.name} a target of ${target.percent} % where the recommendation saw ${seen ?? ''} %`;
  }
  const awaitsTarget = target !== undefined && target.percent !== planned;
  const other = slots.find((slot) => !isUntouched(slot) && (!isDone(slot) || (awaitsTarget && watched.includes(slot))));
  if (!other) return undefined;
  const { written = {}, from, resource } = other;
  const says = describeSize(admitted(written, from), resource);
  return `the manifest gives ${slotName(other)} ${says} where the recommendation saw ${describeSize(from, resource)}`;
}
