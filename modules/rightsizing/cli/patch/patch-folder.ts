import { ManifestFolder } from '../../adapters/manifests/folder.ts';
import type { Revision } from '../../../../platform/adapters/yaml/write.ts';
import type { Advice } from '../../domain/patching/advice.ts';
import { planPatch, type Plan, type PlanOptions } from '../../domain/patching/plan.ts';

export interface Patch extends Plan {
  revisions: Revision[];
}

/** Works out the new text of each file, and writes nothing. */
export function preparePatch(directory: string, advice: readonly Advice[], options: PlanOptions): Patch {
  const folder = new ManifestFolder(directory);
  const plan = planPatch(folder, advice, options);
  const revisions = folder.revisionsFor(plan.changes.map(({ edit }) => edit));
  return { ...plan, skips: [...plan.skips, ...folder.skips], revisions };
}
