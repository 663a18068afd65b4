// The guardrails, in the order in which they decide.
import { ResourceName } from '../../../../../generated/models.ts';
import { isReady } from '../../../../../platform/domain/kubernetes/pods.ts';
import { tightens } from '../../../../../platform/domain/kubernetes/sizes.ts';
import { desiredPods, isRolledOut } from '../../../../../platform/domain/kubernetes/workloads.ts';
import { formatDuration, formatTime, parseDuration, parseTime } from '../../../../../platform/domain/time.ts';
import { sameSettings } from '../../policy/resolve.ts';
import { DEFAULT_SETTINGS } from '../../sizing/profiles.ts';
import { awaitedHealth, healthDoubt } from '../application-health.ts';
import { closedWindowOf, freezeOf, pauseOf } from '../halts.ts';
import { UNREADY_SHARE } from '../live.ts';
import { automatedResources, isStarved } from '../modes.ts';
import { operatorRefusal } from '../operator-reverts.ts';
import { blocked, skipped, type Notice, type Pass } from '../pass.ts';
import type { Advice, Situation } from '../situation.ts';
import { unresolvedConflict } from './cooldowns.ts';
import { disruptionRefusal, pausedRolloutRefusal } from './disruption.ts';
import { onlyIncrease, type Guardrail } from './guardrail.ts';
import { planChange, withResizedHolds, type ChangePlan } from './plan.ts';

export type Verdict =
  | { kind: 'go'; plan: ChangePlan; advice: Advice }
  /** What runs is what is recommended, as near as matters. */
  | { kind: 'in-line'; advice: Advice }
  | { kind: 'stop'; notice: Notice; refusals?: Notice[] };

export function judge(pass: Pass): Verdict {
  const { situation } = pass;
  const advice = situation.recommendation;
  const automated = automatedResources(pass);
  const gate = gateOf(pass, automated) ?? operatorRefusal(pass);
  if (gate || !advice) return { kind: 'stop', notice: gate ?? NO_ADVICE };

  const uncertain = weakEvidence(situation, advice);
  const notice = pauseOf(situation) ?? staleness(situation, advice, automated);
  if (notice) return { kind: 'stop', notice };

  // A kill or throttling is evidence enough for the increase that it calls for.
  const onlyCures: Guardrail[] = uncertain
    ? [(step) => (isStarved(advice, step) ? onlyIncrease(step, uncertain) : uncertain)]
    : [];
  const whole = planChange(pass, advice, automated, onlyCures);
  const halt = (whole.steps.length === 0 ? uncertain : undefined) ?? freezeOf(situation);
  if (halt) return { kind: 'stop', notice: halt };
  if (whole.steps.length === 0) {
    const [first, ...refusals] = whole.refusals;
    return first ? { kind: 'stop', notice: first, refusals } : { kind: 'in-line', advice };
  }
  return judgeTiming(pass, whole, advice);
}

/** With a `doubt` about the application's health, only the increases are left. */
function judgeTiming(pass: Pass, whole: ChangePlan, advice: Advice, doubt?: Notice): Verdict {
  const automated = automatedResources(pass);
  const conflict = whole.method === 'rollout' ? unresolvedConflict(pass, whole.steps) : undefined;
  if (conflict) return { kind: 'stop', notice: conflict };
  const cooling = whole.steps.some(tightens) ? (doubt ?? cooldown(pass, advice)) : undefined;
  const plan = cooling ? planChange(pass, advice, automated, [(step) => onlyIncrease(step, cooling)]) : whole;
  if (cooling && plan.steps.length === 0) return { kind: 'stop', notice: cooling };
  if (plan.method === 'rollout') plan.steps = withResizedHolds(pass, plan.steps, automated);
  const wait = wayRefusal(pass, plan) ?? unsettled(pass, plan) ?? awaitedHealth(pass);
  if (wait) return { kind: 'stop', notice: wait };
  const found = !cooling && whole.steps.some(tightens) ? healthDoubt(pass) : undefined;
  return found ? judgeTiming(pass, whole, advice, found) : { kind: 'go', plan, advice };
}

const NO_ADVICE = skipped('NoRecommendation', 'The hub has no recommendation for this workload yet.', { quiet: true });

function gateOf({ situation, state }: Pass, automated: readonly ResourceName[]): Notice | undefined {
  const { modes } = situation.policy.rules;
  if (automated.length === 0) {
    const isOff = ResourceName.every((resource) => modes[resource] === 'off');
    const quiet = state.holds.length > 0;
    const { onlyAdvises } = situation.policy;
    if (onlyAdvises && !isOff) return skipped('KindNotNamed', onlyAdvises, { quiet });
    return isOff
      ? skipped('ModeOff', 'The mode is off.')
      : skipped('ModeAudit', 'The mode is audit: Allot only advises.', { quiet });
  }
  if (state.undoneAt) {
    return blocked('Undone', 'Changes were stopped with `allot undo`. Allow them again with `allot undo --resume`.');
  }
  if (situation.hub.reachable) return undefined;
  return blocked('HubUnreachable', 'The hub cannot be reached, so no new change starts.');
}

/** Demand depends on the profile alone. A recommendation without it has only values, which every setting has shaped. */
function staleness({ policy }: Situation, advice: Advice, automated: readonly ResourceName[]): Notice | undefined {
  const { profile = DEFAULT_SETTINGS.profile, excluded = [] } = advice.settings;
  const isCurrent = advice.containers.every(({ demand }) => automated.every((resource) => demand?.[resource]))
    ? profile === policy.settings.profile
    : sameSettings(advice.settings, policy.settings) && !automated.some((resource) => excluded.includes(resource));
  if (isCurrent) return undefined;
  return skipped(
    'RecommendationStale',
    'The recommendation was made under other policy settings. Waiting for the next.',
  );
}

function weakEvidence({ policy: { rules } }: Situation, { dataCoverage, confidence }: Advice): Notice | undefined {
  const covered =
    parseDuration(dataCoverage.covered ?? '') ?? (parseDuration(dataCoverage.window) ?? 0) * dataCoverage.ratio;
  if (covered < rules.learningPeriod) {
    const [have, need] = [formatDuration(covered), formatDuration(rules.learningPeriod)];
    return blocked('LearningPeriod', `The metrics cover ${have}, and guardrails.learningPeriod asks for ${need}.`);
  }
  if (confidence >= rules.minConfidence) return undefined;
  return blocked(
    'LowConfidence',
    `The confidence is ${confidence}, and guardrails.minConfidence asks for ${rules.minConfidence}.`,
  );
}

/** Holds back decreases only. */
function cooldown({ situation, state }: Pass, advice: Advice): Notice | undefined {
  const isNextStep = advice.id === state.appliedRecommendationID;
  const until = state.appliedAt ? parseTime(state.appliedAt) + situation.policy.rules.cooldown : 0;
  if (situation.now < until) {
    return blocked('Cooldown', `The next decrease waits for the cooldown to end at ${formatTime(until)}.`, {
      until,
      quiet: isNextStep,
    });
  }
  // Until a pod has run with the last step, nothing says that it was not already too far.
  if (!state.watch || (state.watch.until && !isNextStep && !state.watch.healthSince)) return undefined;
  return blocked('Cooldown', 'The next step waits until the last one has proved healthy.', { quiet: true });
}

function wayRefusal(pass: Pass, { method, steps }: ChangePlan): Notice | undefined {
  const { situation, state } = pass;
  const unsafe = disruptionRefusal(situation, method, steps);
  if (unsafe) return state.fallbackReason ? { ...unsafe, details: { fallbackReason: state.fallbackReason } } : unsafe;
  return (method === 'rollout' ? pausedRolloutRefusal(situation) : undefined) ?? closedWindowOf(situation);
}

/** A change is judged by what happens after it, so it does not start while something else is going on. */
function unsettled({ situation, pods }: Pass, { steps }: ChangePlan): Notice | undefined {
  const { workload, object, mayStart } = situation;
  if (!isRolledOut(workload.kind, object)) {
    return blocked('RolloutInProgress', 'Waiting for the rollout that is under way.', { quiet: true });
  }
  const desired = desiredPods(workload.kind, object);
  if (steps.some(tightens) && desired - pods.filter(isReady).length > desired * UNREADY_SHARE) {
    return blocked('PodsNotReady', 'A decrease waits until the pods are ready.', { quiet: true });
  }
  if (mayStart) return undefined;
  return blocked(CHANGE_BUDGET, 'As many workloads are changing as --max-concurrent-changes allows.', { quiet: true });
}

export const CHANGE_BUDGET = 'ChangeBudget';
