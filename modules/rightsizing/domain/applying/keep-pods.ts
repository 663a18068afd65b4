// Values that were applied in place are not in the template, so each new pod needs them too.
import { ANNOTATIONS } from '../../../../platform/domain/kubernetes/names.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import {
  findSlot,
  sameSize,
  sameSlot,
  sizeAt,
  type Size,
  type Slot,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { deferTo } from './edits.ts';
import { disruptionRefusal, nodeRefusal } from './guardrails/disruption.ts';
import { hasSize, resizesFor } from './live.ts';
import { blocked, type Pass } from './pass.ts';
import { resizeGradually } from './pod-actions.ts';
import type { Hold, State } from './state.ts';

export const POD_MARKS = [ANNOTATIONS.recommendationId, ANNOTATIONS.previousResources];

export function keepPods(pass: Pass): void {
  const { situation, state, pods } = pass;
  const holds = state.holds.filter(({ size, declared }) => !sameSize(size, declared));
  if (holds.length === 0) {
    const marked = pods.filter(({ metadata }) => POD_MARKS.some((key) => metadata.annotations?.[key] !== undefined));
    if (marked.length > 0 && state.holds.length === 0) pass.actions.push({ kind: 'unmark', pods: marked });
    return;
  }
  const resizes = pods.flatMap((pod) => {
    const repairable = holds.filter((hold) => hasDrifted(pass, pod, hold) && !nodeRefusal(situation, [pod], hold));
    const sizes = resizesFor(pod, repairable);
    return sizes.length > 0 && !disruptionRefusal(situation, 'resize', sizes) ? [{ pod, sizes }] : [];
  });
  resizeGradually(pass, { pods: resizes });
}

function hasDrifted(pass: Pass, pod: Pod, hold: Hold): boolean {
  const size = sizeAt(pod.spec, hold);
  if (!size || hasSize(size, hold.size)) return false;
  if (isKnownSize(pass.state, hold, size)) return true;
  reportPodEdit(pass, pod, hold);
  return false;
}

/** Whether the template or the agent could have given a pod this size. */
export function isKnownSize({ holds, changes }: State, slot: Slot, size: Size): boolean {
  const held = holds
    .filter((hold) => sameSlot(hold, slot))
    .flatMap((hold) => [hold.size, hold.declared, hold.original]);
  const earlier = changes.flatMap(({ moves }) => moves.filter((move) => sameSlot(move, slot)).map(({ from }) => from));
  return [...held, ...earlier].some((known) => hasSize(size, known));
}

export function reportPodEdit(pass: Pass, { metadata: { name } }: Pod, hold: Hold): void {
  if (findSlot(pass.state.setbacks, hold)?.reason !== 'ChangedByOthers') deferTo(pass, hold, undefined);
  const message = `Someone resized the ${hold.resource} of ${hold.container} in the pod ${name}. That stands.`;
  pass.announce(blocked('ChangedByOthers', message, { resources: [hold.resource], details: { pod: name } }));
}
