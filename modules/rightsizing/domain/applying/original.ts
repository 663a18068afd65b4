import type { OriginalValues } from '../../../../generated/models.ts';
import { formatOptionalQuantity } from '../../../../platform/domain/quantity.ts';
import type { State } from './state.ts';

/** By these `allot patch` knows the manifests of a workload that no longer runs as they say. */
export function originalValues({ holds, heldTarget }: State): OriginalValues | undefined {
  const sizes = holds.map(({ container, resource, original }) => ({
    container,
    resource,
    request: formatOptionalQuantity(original.request, resource),
    limit: formatOptionalQuantity(original.limit, resource),
  }));
  return sizes.length > 0 || heldTarget ? { sizes, hpaTarget: heldTarget?.original } : undefined;
}
