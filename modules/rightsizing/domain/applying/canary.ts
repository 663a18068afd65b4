// A controller with a canary of its own decides when a template is promoted. The agent waits for that, however long
// its steps take, and never promotes, retries or skips one.
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { isObserved, isRolledOut } from '../../../../platform/domain/kubernetes/workloads.ts';
import type { HealthProblem } from './health.ts';
import { blocked, type Notice, type Pass } from './pass.ts';
import type { Target } from './situation.ts';
import { changeUnderWay } from './state.ts';
import { isInTemplate } from './template.ts';

export function isInCanary({ workload: { kind }, object }: Target): boolean {
  return traitsOf(kind).rollout.canary !== undefined && !isRolledOut(kind, object);
}

/** A write to the template would start it over, and a resize would skew what its analysis compares. */
export function othersCanary(pass: Pass): Notice | undefined {
  if (!isInCanary(pass.situation) || isOwnCanary(pass)) return undefined;
  const message = `Waiting for the ${pass.situation.workload.kind} to finish its own rollout.`;
  return blocked('RolloutInProgress', message, { quiet: true });
}

function isOwnCanary({ situation, state }: Pass): boolean {
  const isWritten = state.holds.every((hold) => !hold.inTemplate || isInTemplate(situation, hold));
  if (changeUnderWay(state)?.method !== 'rollout' || !isWritten) return false;
  const revision = canaryOf(situation)?.revision;
  return (state.progress?.revision ?? revision) === revision || revision === undefined;
}

/** Notes which revision carries the change, and says if the controller has rejected that. */
export function followCanary(pass: Pass): HealthProblem | undefined {
  const { situation, state } = pass;
  const canary = canaryOf(situation);
  if (!canary || !state.progress || !isOwnCanary(pass)) return undefined;
  if (isInCanary(situation)) state.progress.revision = canary.revision;
  if (canary.failure === undefined) return undefined;
  const message = `The ${situation.workload.kind} has rejected the new values. ${canary.failure}`.trim();
  return { reason: 'RolloutAborted', message };
}

/** Until the controller has seen the latest template, its status speaks of an earlier one. */
function canaryOf({ workload: { kind }, object }: Target): { revision?: string; failure?: string } | undefined {
  return isObserved(kind, object) ? traitsOf(kind).rollout.canary?.(object) : undefined;
}
