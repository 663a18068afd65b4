// A server-side apply, as Helm 4 makes it, fails on a field that another manager has set. So where someone applies a
// template or an HPA that way, the agent neither writes nor owns anything in it.
import { containerAppliers } from '../../../../platform/domain/kubernetes/field-owners.ts';
import { FIELD_MANAGER } from '../../../../platform/domain/kubernetes/names.ts';
import type { HorizontalPodAutoscaler } from '../../../../platform/domain/kubernetes/objects.ts';
import type { Target } from './situation.ts';

export function templateApplier({ object }: Pick<Target, 'object'>): string | undefined {
  return containerAppliers(object).find((manager) => manager !== FIELD_MANAGER);
}

export function targetApplier({ metadata }: HorizontalPodAutoscaler): string | undefined {
  return metadata.managedFields?.find(
    ({ manager, operation, fieldsV1 }) => manager !== FIELD_MANAGER && operation === 'Apply' && fieldsV1?.['f:spec'],
  )?.manager;
}
