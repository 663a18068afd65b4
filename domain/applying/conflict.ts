import { specAround, templateOf } from '../kubernetes/workloads.ts';
import { blocked, type Notice } from './pass.ts';
import { containersPatch } from './patches.ts';
import type { Target } from './situation.ts';
import { resourcesOf, type SizedSlot } from '../kubernetes/sizes.ts';

/** Hands the change over to whoever keeps reverting it. */
export function conflictNotice(
  { workload, object }: Target,
  manager = 'another tool',
  sizes: readonly SizedSlot[],
): Notice {
  const spec = containersPatch(templateOf(object).spec, sizes, 'remove');
  const patch = JSON.stringify({ spec: specAround(workload.kind, { spec }) });
  const message =
    `${manager} keeps reverting the change, so Allot has stopped. Make it at the source with \`allot patch\`, ` +
    `or use the in-place strategy. As a patch: ${patch}`;
  return blocked('GitOpsConflict', message, { resources: resourcesOf(sizes), details: { manager, patch } });
}
