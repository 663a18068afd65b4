// Hands a change over to whoever keeps the manifest.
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
  const patch = patchOf(target, sizes);
  const message =
    `This cannot be done in place, and ${manager} applies the template server-side, so a rollout would make its next ` +
    `deploy fail. Make the change at the source with \`allot patch\`. As a patch: ${patch}`;
  return blocked('ServerSideApply', message, { resources: resourcesOf(sizes), details: { manager, patch } });
}

function patchOf({ workload, object }: Target, sizes: readonly SizedSlot[]): string {
  const spec = containersPatch(templateOf(object).spec, sizes, 'remove');
  return JSON.stringify({ spec: specAround(workload.kind, { spec }) });
}
