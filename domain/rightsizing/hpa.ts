// An autoscaler adds pods when usage passes request x target. Holding that product still keeps it scaling as it does.
import { ResourceName, type HPACoordination } from '../../generated/models.ts';
import { sumOf } from '../collections.ts';
import { clamp, roundUp } from '../rounding.ts';
import { RESOURCE_RULES, type Sizing } from './requests.ts';
import type { Autoscaler } from './workload.ts';

export const TARGET_BOUNDS = { min: 40, max: 90 };

export interface HpaDecision {
  coordination: HPACoordination;
  /** Replacements for the sizings that had to move to keep the target in bounds. */
  adjusted: Map<Sizing, Sizing>;
}

/** `sizings` are those of the regular containers. Undefined when the autoscaler does not depend on requests. */
export function coordinateHpa(
  autoscaler: Autoscaler,
  peakReplicas: number,
  sizings: Sizing[],
): HpaDecision | undefined {
  const watched = ResourceName.flatMap((resource) =>
    autoscaler.metrics
      .filter(({ name, type, target }) => name === resource && type === 'utilization' && target >= 1)
      .map(({ target }) => ({ resource, target: Math.round(target) })),
  )[0];
  if (!watched) return undefined;

  const { name, minReplicas, maxReplicas } = autoscaler;
  const coordination: HPACoordination = {
    name,
    metric: watched.resource,
    currentTarget: watched.target,
    minReplicas,
    maxReplicas,
  };
  const skip = (skipReason: HPACoordination['skipReason']): HpaDecision => ({
    coordination: { ...coordination, skipReason },
    adjusted: new Map(),
  });
  const coupled = sizings.filter(({ resource }) => resource === watched.resource);
  if (autoscaler.metrics.length > 1) return skip('unsupported-metrics');
  if (peakReplicas >= (maxReplicas ?? Infinity)) return skip('max-replicas-reached');
  if (coupled.length === 0 || coupled.some(({ current }) => !current.request)) return skip('missing-request');

  const product = watched.target * sumOf(coupled, ({ current }) => current.request ?? 0);
  const inBounds = (target: number): number =>
    clamp(target, Math.min(TARGET_BOUNDS.min, watched.target), Math.max(TARGET_BOUNDS.max, watched.target));
  const ideal = product / totalRequest(coupled);
  const adjusted = inBounds(ideal) === ideal ? new Map<Sizing, Sizing>() : scaleTo(product / inBounds(ideal), coupled);
  if (!adjusted) return skip('target-out-of-bounds');

  const target = product / totalRequest(coupled.map((sizing) => adjusted.get(sizing) ?? sizing));
  return { coordination: { ...coordination, recommendedTarget: Math.round(inBounds(target)) }, adjusted };
}

function totalRequest(sizings: Sizing[]): number {
  return sumOf(sizings, ({ request }) => request ?? 0);
}

/** Scales the requests to add up to `total`, or gives up where that would be unsafe. */
function scaleTo(total: number, sizings: Sizing[]): Map<Sizing, Sizing> | undefined {
  const movable = sizings.filter(({ data }) => data !== 'none');
  const fixed = totalRequest(sizings) - totalRequest(movable);
  const factor = (total - fixed) / totalRequest(movable);
  if (!(factor > 0 && Number.isFinite(factor))) return undefined;
  // Too little CPU slows a container down, but too little memory kills it.
  const mustNotShrink = ({ resource, starved, data }: Sizing): boolean =>
    resource === 'memory' || starved || data === 'too-little';
  if (factor < 1 && sizings.some(mustNotShrink)) return undefined;

  const adjusted = new Map<Sizing, Sizing>();
  for (const sizing of movable) {
    const { minimum, roundTo } = RESOURCE_RULES[sizing.resource];
    const request = roundUp(Math.max((sizing.request ?? 0) * factor, minimum), roundTo);
    const note = `${factor < 1 ? 'lowered' : 'raised'}: keeps the HPA target within bounds`;
    adjusted.set(sizing, { ...sizing, request, notes: [...sizing.notes, note] });
  }
  return adjusted;
}
