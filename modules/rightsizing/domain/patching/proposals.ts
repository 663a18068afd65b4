// Turns the plan for one workload into edits.
import { groupBy } from '../../../../platform/domain/collections.ts';
import { valueAt } from '../../../../platform/domain/json-data.ts';
import { qosClass } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import { findSlot, slotName, type Step } from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatOptionalQuantity } from '../../../../platform/domain/quantity.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import type { Skip } from './advice.ts';
import { editOf, quantityOf, SECTIONS, type Field } from './containers.ts';
import type { ManifestSlot, ManifestContext } from './manifest-facts.ts';
import { planManifests, type ManifestPlan } from './manifest-plan.ts';
import type { Edit } from './manifests.ts';
import type { Match } from './matching.ts';
import { obstacleTo, podSpecPath, type Rendered } from './rendered.ts';
import { rewritten } from './written.ts';

export const TARGET_FIELD = 'target';

export interface Change {
  /** The key of the workload that it is for. */
  workload: string;
  object: Rendered;
  /** Absent for an autoscaler's target. */
  container?: string;
  /** Such as `requests.cpu`. */
  field: string;
  from?: string;
  to?: string;
  edit: Edit;
}

/** Changes that are made together or not at all. */
export interface Proposal {
  subject: string;
  changes: Change[];
}

export function fieldName({ section, resource }: Field): string {
  return `${section}.${resource}`;
}

export function propose(
  match: Match,
  context: ManifestContext,
  minConfidence: number,
): { proposals: Proposal[]; skips: Skip[] } {
  const key = workloadKey(match.advice.workload);
  const leftAlone = (reason: string): ReturnType<typeof propose> => ({
    proposals: [],
    skips: [{ subject: key, reason }],
  });
  const obstacle = obstacleTo(match.workload);
  if (obstacle) return leftAlone(`${obstacle}, so edit it by hand`);
  const outcome = planManifests(match, context);
  const { slots, planned, difference } = outcome;
  if (difference) return leftAlone(`${difference}. It is another object, or was edited since`);

  const changes = [
    ...slots.flatMap((slot) => changesOf(match, slot, findSlot(planned.steps, slot))),
    ...targetChanges(match, outcome),
  ];
  const refusal = changes.length > 0 ? workloadRefusal(match, minConfidence) : undefined;
  if (refusal) return leftAlone(refusal);

  const coupled = isCoupled(outcome);
  const groups = groupBy(changes, ({ container = '' }) => (coupled ? key : `${key} ${container}`));
  return {
    proposals: [...groups].map(([subject, together]) => ({ subject, changes: together })),
    skips: planned.heldBack.map((held) => ({
      subject: `${key} ${held.reason === 'NotInManifest' ? held.container : slotName(held)}`,
      reason: held.message.replace(/\.$/, ''),
    })),
  };
}

function workloadRefusal({ workload, advice }: Match, minConfidence: number): string | undefined {
  if (advice.phase === 'RolledBack') return 'the agent rolled its last change back';
  if (advice.confidence < minConfidence) {
    return `its confidence of ${advice.confidence} is under --min-confidence ${minConfidence}`;
  }
  const hasPodResources = workload.layers.some(({ content }) =>
    valueAt(content, ...podSpecPath(workload), 'resources'),
  );
  return hasPodResources ? 'it sets resources for the whole pod, which its containers must fit into' : undefined;
}

/** Whether one container's values are right only with another's. A container's own always go together. */
function isCoupled({ facts, planned: { steps, hpa } }: ManifestPlan): boolean {
  const moveOf = ({ from, to }: Step): number => (to.request ?? 0) - (from.request ?? 0);
  const takesFreedRoom = (step: Step): boolean =>
    moveOf(step) > 0 && steps.some((other) => other.resource === step.resource && moveOf(other) < 0);
  return (
    hpa?.recommendedTarget !== undefined ||
    qosClass(facts.pod) === 'Guaranteed' ||
    (facts.nodeRoom !== undefined && steps.some(takesFreedRoom))
  );
}

function changesOf({ workload, advice }: Match, slot: ManifestSlot, step: Step | undefined): Change[] {
  const { place, resource, written, from } = slot;
  if (!step || !written) return [];
  const wanted = rewritten(written, step.to, from);
  return SECTIONS.flatMap((section) => {
    const part = section === 'requests' ? 'request' : 'limit';
    if (wanted[part] === written[part]) return [];
    const field = { section, resource };
    const to = formatOptionalQuantity(wanted[part], resource);
    return {
      workload: workloadKey(advice.workload),
      object: workload,
      container: place.name,
      field: fieldName(field),
      from: quantityOf(place, field),
      to,
      edit: editOf(place, field, to),
    };
  });
}

function targetChanges({ advice }: Match, { target, planned }: ManifestPlan): Change[] {
  const value = planned.hpa?.recommendedTarget;
  if (!target || value === undefined || value === target.percent) return [];
  const { autoscaler, file, path, percent } = target;
  return [
    {
      workload: workloadKey(advice.workload),
      object: autoscaler,
      field: TARGET_FIELD,
      from: `${percent}`,
      to: `${value}`,
      edit: { file, path, value },
    },
  ];
}
