// Hands a change over to whoever keeps the manifest. A server-side apply, as Helm 4 makes it, fails on a field that
// another manager has set. So where someone applies a template or an HPA that way, the agent neither writes nor owns
// anything in it.
import { containerAppliers } from '../../../../platform/domain/kubernetes/field-owners.ts';
import { FIELD_MANAGER } from '../../../../platform/domain/kubernetes/names.ts';
import type { HorizontalPodAutoscaler } from '../../../../platform/domain/kubernetes/objects.ts';
import { resourcesOf, type SizedSlot } from '../../../../platform/domain/kubernetes/sizes.ts';
import { specAround, templateOf } from '../../../../platform/domain/kubernetes/workloads.ts';
import { blocked, type Notice } from './pass.ts';
import { containersPatch } from './patches.ts';
import type { Target } from './situation.ts';

export function conflictNotice(target: Target, manager = 'another tool', sizes: readonly SizedSlot[]): Notice {
  const patch = patchOf(target, sizes);
  const message =
    `${manager} keeps reverting the change, so Allot has stopped. Make it at the source with \`allot patch\`, ` +
    `or use the in-place strategy. As a patch: ${patch}`;
  return blocked('GitOpsConflict', message, { resources: resourcesOf(sizes), details: { manager, patch } });
}

export function serverSideApplyNotice(target: Target, manager: string, sizes: readonly SizedSlot[]): Notice {
  if (target.object.templateKeeper ?? target.nodeGroup) {
    const message = `This cannot be done in place, and the template belongs to ${manager}. Make the change there.`;
    return blocked('RolloutRequired', message, { resources: resourcesOf(sizes) });
  }
  const patch = patchOf(target, sizes);
  const message =
    `This cannot be done in place, and ${manager} applies the template server-side, so a rollout would make its next ` +
    `deploy fail. Make the change at the source with \`allot patch\`. As a patch: ${patch}`;
  return blocked('ServerSideApply', message, { resources: resourcesOf(sizes), details: { manager, patch } });
}

function patchOf(target: Target, sizes: readonly SizedSlot[]): string {
  const { workload, object } = target.object.lender ?? target;
  const spec = containersPatch(templateOf(object).spec, sizes, 'remove');
  return JSON.stringify({ spec: specAround(workload.kind, { spec }) });
}

/** Whoever keeps the agent out of the template. */
export function templateApplier({ object, nodeGroup }: Pick<Target, 'object' | 'nodeGroup'>): string | undefined {
  if (nodeGroup) return 'all node groups';
  return object.templateKeeper ?? containerAppliers(object).find((manager) => manager !== FIELD_MANAGER);
}

export function targetApplier({ metadata }: HorizontalPodAutoscaler): string | undefined {
  return metadata.managedFields?.find(
    ({ manager, operation, fieldsV1 }) => manager !== FIELD_MANAGER && operation === 'Apply' && fieldsV1?.['f:spec'],
  )?.manager;
}
