// A change is recorded in one pass and carried out by the next, so nothing is ever touched without a way back.
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { isReady } from '../../../../platform/domain/kubernetes/pods.ts';
import {
  findSlot,
  sized,
  sizesBefore,
  toContainerResources,
  withoutSlots,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { desiredPods } from '../../../../platform/domain/kubernetes/workloads.ts';
import { isUnhealthy } from './application-health.ts';
import { quotaDemand } from './guardrails/admission.ts';
import type { ChangePlan } from './guardrails/plan.ts';
import { quotaClaims } from './guardrails/quota.ts';
import { newWatch } from './health.ts';
import { declaredSize, writtenSize } from './live.ts';
import { withinHistory } from './lowered.ts';
import { demandedAmount, usableApproval } from './modes.ts';
import type { Pass } from './pass.ts';
import type { Advice } from './situation.ts';
import { noteExits } from './starvation.ts';
import type { Change, Hold, Move } from './state.ts';

export function startChange(pass: Pass, { steps, method, target }: ChangePlan, advice: Advice): void {
  const { situation, state, pods } = pass;
  const { modes, strategy } = situation.policy.rules;
  const approval = steps.some(({ resource }) => modes[resource] === 'audit') ? usableApproval(pass) : undefined;
  const change: Change = {
    startedAt: pass.timestamp,
    method,
    strategy: method === 'resize' ? 'in-place' : strategy === 'deferred' ? strategy : 'rollout',
    recommendationID: advice.id,
    approvedBy: approval?.approvedBy,
    moves: steps.map((step) => ({
      ...step,
      templateBefore: writtenSize(situation, step) ?? {},
      earlierHold: findSlot(state.holds, step),
    })),
    target,
  };

  state.holds = [...withoutSlots(state.holds, steps), ...change.moves.map((move) => holdOf(pass, move, change))];
  if (target) {
    const original = state.heldTarget?.original ?? target.from;
    state.heldTarget = { name: target.name, resource: target.resource, target: target.to, original };
  }
  state.changes = withinHistory([...state.changes, change]);
  noteExits(pass);
  state.setbacks = state.setbacks.filter((setback) => setback.reason === 'RolledBack' || !findSlot(steps, setback));
  state.resizedPods = undefined;
  state.changedAt = change.startedAt;
  state.approvalID = approval?.id ?? state.approvalID;
  state.previous = toContainerResources(sizesBefore(steps));
  state.previousHPATarget = target?.from;
  const claims = quotaClaims(situation.quotas, quotaDemand(pass, steps, method));
  const unreadyBefore = Math.max(
    0,
    desiredPods(situation.workload.kind, situation.object) - pods.filter(isReady).length,
  );
  state.progress = { unreadyBefore, running: 0, quotaClaims: unlessEmpty(claims) };
  state.watch = { ...newWatch(situation, change, unreadyBefore), unhealthyBefore: isUnhealthy(pass) || undefined };
}

function holdOf({ situation }: Pass, move: Move, { method }: Change): Hold {
  const declared = declaredSize(situation, move) ?? {};
  const { earlierHold } = move;
  const isApproved = situation.policy.rules.modes[move.resource] === 'audit';
  return {
    ...sized(move, move.to),
    declared: method === 'rollout' ? move.to : declared,
    original: earlierHold?.original ?? declared,
    inTemplate: method === 'rollout' || earlierHold?.inTemplate,
    approvedRequest: isApproved ? demandedAmount(situation.recommendation, move) : undefined,
  };
}
