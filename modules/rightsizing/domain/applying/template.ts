// The fields of the pod template that the agent owns.
import { resourceFields } from '../../../../platform/domain/kubernetes/field-owners.ts';
import { ANNOTATIONS, FIELD_MANAGER } from '../../../../platform/domain/kubernetes/names.ts';
import type { Labels } from '../../../../platform/domain/kubernetes/objects.ts';
import {
  sameSize,
  sized,
  sizesBefore,
  toContainerResources,
  type SizedSlot,
  type Slot,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import type { WriteTemplate } from './actions.ts';
import { templateApplier } from './conflict.ts';
import { declaredSize, withDefaults, writtenSize } from './live.ts';
import type { Pass } from './pass.ts';
import type { Target } from './situation.ts';
import type { Change, Hold } from './state.ts';

export function writeTemplate(
  { situation, state }: Pass<Target>,
  holds: readonly Hold[],
  restore: SizedSlot[] = [],
): WriteTemplate {
  const change = state.changes.findLast(({ method }) => method === 'rollout');
  return {
    kind: 'writeTemplate',
    own: ownable(situation, holds).map((hold) => asWritten(situation, hold)),
    restore,
    annotations: { [ANNOTATIONS.managed]: 'true', ...(change && marksOf(change)) },
  };
}

export function ownable(target: Target, holds: readonly Hold[]): readonly Hold[] {
  return templateApplier(target) ? [] : holds;
}

/** A limit that comes from a LimitRange stays with the LimitRange. */
function asWritten(target: Target, hold: Hold): SizedSlot {
  const { request, limit } = hold.declared;
  const isDefault =
    !writtenSize(target, hold)?.limit && limit === withDefaults({}, hold.resource, target.limitRanges).limit;
  return sized(hold, { request, limit: isDefault ? undefined : limit });
}

/** For whoever looks at the workload or the pod and wonders where its values came from. */
export function marksOf({ recommendationID, moves }: Change): Labels {
  return {
    [ANNOTATIONS.recommendationId]: recommendationID,
    [ANNOTATIONS.previousResources]: JSON.stringify(toContainerResources(sizesBefore(moves))),
  };
}

export function isInTemplate(target: Target, hold: Hold): boolean {
  return sameSize(declaredSize(target, hold) ?? {}, hold.declared);
}

export function ownsExactly({ object }: Pick<Target, 'object'>, slots: readonly Slot[]): boolean {
  const isMarked = object.metadata.annotations?.[ANNOTATIONS.managed] !== undefined;
  return isMarked === slots.length > 0 && !ownsMoreThan({ object }, slots);
}

export function ownsMoreThan({ object }: Pick<Target, 'object'>, slots: readonly Slot[]): boolean {
  return resourceFields(object).some(
    (field) =>
      field.manager === FIELD_MANAGER &&
      !slots.some(({ container, resource }) => container === field.container && resource === field.resource),
  );
}

export function otherManager({ object }: Target, slot: Slot): string | undefined {
  return resourceFields(object).findLast(
    ({ manager, container, resource }) =>
      manager !== FIELD_MANAGER && container === slot.container && resource === slot.resource,
  )?.manager;
}
