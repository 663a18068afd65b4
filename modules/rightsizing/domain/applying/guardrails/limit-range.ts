// A Deployment that breaks a LimitRange is accepted, and then cannot make pods. So the check is made here.
import { ResourceName } from '../../../../../generated/models.ts';
import type { LimitRange, LimitRangeItem, PodSpec } from '../../../../../platform/domain/kubernetes/objects.ts';
import { podTotal } from '../../../../../platform/domain/kubernetes/pod-resources.ts';
import { allContainers } from '../../../../../platform/domain/kubernetes/pods.ts';
import {
  amountIn,
  describeSize,
  sizeIn,
  slotName,
  type Size,
  type Step,
} from '../../../../../platform/domain/kubernetes/sizes.ts';
import { formatQuantity, parseQuantity } from '../../../../../platform/domain/quantity.ts';
import { limitRangeItems, withDefaults } from '../live.ts';
import { blocked } from '../pass.ts';
import type { Situation } from '../situation.ts';
import type { Objection } from './guardrail.ts';

export function withinLimitRanges(situation: Situation, step: Step): Objection | undefined {
  const { resource, from, to } = step;
  const items = limitRangeItems(situation.limitRanges, 'Container');
  if (items.length === 0) return undefined;
  const nearest = nearestAdmitted(situation, step, items);
  // The plan has not vouched for anything below both ends of its step.
  const fallsShort = (field: keyof Size, unset: number): boolean =>
    (nearest[field] ?? unset) < Math.min(from[field] ?? unset, to[field] ?? unset);
  const upTo = fallsShort('request', 0) || fallsShort('limit', Infinity) ? from : nearest;
  const names = [...new Set(items.map(({ name }) => name))].join(', ');
  const [reached, wanted] = [describeSize(upTo, resource), describeSize(to, resource)];
  const message = `The LimitRange ${names} holds ${slotName(step)} at ${reached} instead of ${wanted}.`;
  return { ...blocked('LimitRange', message), upTo };
}

function nearestAdmitted({ limitRanges }: Situation, { resource, from, to }: Step, items: LimitRangeItem[]): Size {
  const bounds = (field: 'min' | 'max'): number[] => items.flatMap((item) => amountIn(item[field], resource) ?? []);
  const [min, max] = [Math.max(0, ...bounds('min')), Math.min(...bounds('max'))];
  const ratio = Math.min(...items.map((item) => ratioIn(item, resource)));

  // A limit that is removed would come back as the default, or be demanded.
  const needsLimit = ratio < Infinity || withDefaults({}, resource, limitRanges).limit !== undefined;
  const wantedLimit = to.limit ?? (needsLimit && from.limit ? Math.max(from.limit, to.request ?? 0) : undefined);
  const limit = wantedLimit && Math.min(Math.max(wantedLimit, min), max);
  const request = Math.min(Math.max(to.request ?? 0, min, Math.ceil((limit ?? 0) / ratio)), limit ?? max) || undefined;
  return { request, limit };
}

function ratioIn(item: LimitRangeItem, resource: ResourceName): number {
  const thousandths = parseQuantity(item.maxLimitRequestRatio?.[resource] ?? '', 'cpu');
  return thousandths ? thousandths / 1000 : Infinity;
}

/** Why admission would refuse this pod, whose defaults are filled in. */
export function limitRangeViolation(limitRanges: readonly LimitRange[], pod: PodSpec): string | undefined {
  for (const resource of ResourceName) {
    const subjects = {
      Container: allContainers(pod).map(({ name, resources }) => ({ name, size: sizeIn(resources, resource) })),
      Pod: [{ name: 'the pod', size: podTotal(pod, resource) }],
    };
    for (const type of ['Container', 'Pod'] as const) {
      const violation = limitRangeItems(limitRanges, type)
        .flatMap((item) =>
          subjects[type].map(({ name, size }) => ({ item, name, rule: brokenRule(item, resource, size) })),
        )
        .find(({ rule }) => rule);
      if (violation?.rule)
        return `The LimitRange ${violation.item.name} would refuse ${violation.name}: ${violation.rule}.`;
    }
  }
  return undefined;
}

function brokenRule(
  item: LimitRangeItem,
  resource: ResourceName,
  { request = 0, limit = Infinity }: Size,
): string | undefined {
  const [min = 0, max = Infinity] = [amountIn(item.min, resource), amountIn(item.max, resource)];
  const ratio = ratioIn(item, resource);
  if (request < min) return `its ${resource} must be at least ${formatQuantity(min, resource)}`;
  if (Math.max(request, limit) > max) return `its ${resource} must be at most ${formatQuantity(max, resource)}`;
  if (limit / request > ratio) return `its ${resource} limit must be at most ${ratio} times its request`;
  return undefined;
}
