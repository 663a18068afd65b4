// Values that someone else sets win. Only a return to the values from before the agent came counts as drift.
import { FIELD_MANAGER } from '../../../../platform/domain/kubernetes/names.ts';
import type { HorizontalPodAutoscaler } from '../../../../platform/domain/kubernetes/objects.ts';
import {
  describeSize,
  findSlot,
  sameSize,
  slotName,
  withoutSlots,
  type Size,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { liveTarget } from './autoscalers.ts';
import { declaredSize, withDefaults } from './live.ts';
import { demandedAmount } from './modes.ts';
import type { Pass } from './pass.ts';
import type { Situation, Target } from './situation.ts';
import { addSetback, changeUnderWay, forgetMoves, type Hold, type Restore } from './state.ts';
import { otherManager } from './template.ts';

type Observed = Pass<Target & Pick<Situation, 'recommendation'>>;

export function noticeEdits(pass: Observed): void {
  const { situation, state } = pass;
  for (const hold of state.holds) {
    const declared = declaredSize(situation, hold);
    if (!declared) {
      yieldTo(pass, hold, undefined, `The container ${hold.container} is no longer in the template.`);
    } else if (!sameSize(declared, hold.declared) && !isExpected(pass, hold, declared)) {
      if (sameSize(declared, hold.size)) {
        Object.assign(hold, { declared, original: declared, inTemplate: undefined });
      } else {
        const manager = otherManager(situation, hold);
        const what = `${manager ?? 'Someone'} set ${slotName(hold)} to ${describeSize(declared, hold.resource)}.`;
        yieldTo(pass, hold, manager, what);
      }
    }
  }
  noticeTargetEdit(pass);
}

/** Not written yet, or reverted, perhaps only in the fields that the other tool knows of. */
function isExpected({ situation, state }: Observed, hold: Hold, declared: Size): boolean {
  if (!hold.inTemplate) return false;
  const move = state.progress?.templateWritten ? undefined : findSlot(changeUnderWay(state)?.moves ?? [], hold);
  if (move && sameSize(declared, withDefaults(move.templateBefore, hold.resource, situation.limitRanges))) return true;
  return (['request', 'limit'] as const).every((field) =>
    [hold.declared[field], hold.original[field]].includes(declared[field]),
  );
}

function noticeTargetEdit(pass: Observed): void {
  const { situation, state } = pass;
  const held = state.heldTarget;
  if (!held) return;
  const live = liveTarget(situation, held);
  const unwritten = state.progress?.templateWritten ? undefined : changeUnderWay(state)?.target?.from;
  if (live && [held.target, held.original, unwritten].includes(live.target)) return;
  state.heldTarget = undefined;
  for (const change of state.changes) change.target = undefined;
  if (!live) return;
  const manager = targetManager(live.autoscaler);
  pass.emit({
    type: 'blocked',
    reason: 'ChangedByOthers',
    resources: [held.resource],
    message: `${manager ?? 'Someone'} set the target of the HPA ${held.name} to ${live.target} %. That stands.`,
    details: { hpa: held.name, ...(manager && { manager }) },
  });
}

export function targetManager({ metadata }: HorizontalPodAutoscaler): string | undefined {
  return metadata.managedFields?.findLast(
    ({ manager, fieldsV1 }) => manager !== FIELD_MANAGER && fieldsV1?.['f:spec']?.['f:metrics'],
  )?.manager;
}

function yieldTo(pass: Observed, hold: Hold, manager: string | undefined, what: string): void {
  deferTo(pass, hold, manager);
  const target = letGoWithTarget(pass, [hold]);
  if (target) pass.state.restore = { since: pass.timestamp, slots: [], target };
  forgetMoves(pass.state, [hold]);
  pass.emit({
    type: 'released',
    reason: 'ChangedByOthers',
    resources: [hold.resource],
    message: `${what} That stands.${target ? ` The target of the HPA ${target.name} goes back to ${target.to} %.` : ''}`,
    details: manager ? { manager } : undefined,
  });
}

/** Keeps the agent from overruling the edit with the advice that its author has just rejected. */
export function deferTo({ situation, state, timestamp }: Observed, hold: Hold, manager: string | undefined): void {
  const { container, resource } = hold;
  const request = demandedAmount(situation.recommendation, hold) ?? hold.size.request;
  addSetback(state, {
    container,
    resource,
    reason: 'ChangedByOthers',
    at: timestamp,
    size: { request },
    cause: manager,
  });
}

/** Stops keeping these values in force, and with the last of a resource, the target that went with it. */
export function letGo({ state }: Pass<Target>, holds: readonly Hold[]): void {
  state.holds = withoutSlots(state.holds, holds);
  if (!state.holds.some(({ resource }) => resource === state.heldTarget?.resource)) state.heldTarget = undefined;
}

/** The target only made sense with the agent's requests. Returns its way back, if those were the last of them. */
export function letGoWithTarget(pass: Pass<Target>, holds: readonly Hold[]): Restore['target'] {
  const { state } = pass;
  const held = state.heldTarget;
  letGo(pass, holds);
  if (!held || state.heldTarget) return undefined;
  for (const change of state.changes) change.target = undefined;
  return { name: held.name, resource: held.resource, to: held.original, replaces: [held.target] };
}
