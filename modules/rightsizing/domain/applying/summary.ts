// The parts of a record that people read. No decision rests on them, except that two phases last until something happens.
import type { RightsizingRecommendationSpec } from '../../../../generated/crds.ts';
import type { OriginalValues, Phase } from '../../../../generated/models.ts';
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { withConditions } from '../../../../platform/domain/kubernetes/conditions.ts';
import type { Condition } from '../../../../platform/domain/kubernetes/objects.ts';
import {
  findSlot,
  sized,
  sizeIn,
  sizesAfter,
  toContainerResources,
  type SizedSlot,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatOptionalQuantity } from '../../../../platform/domain/quantity.ts';
import { formatTime } from '../../../../platform/domain/time.ts';
import type { Resolution } from '../policy/resolve.ts';
import { describeSteps } from './events.ts';
import { advisedResources, liveFacts, planStep } from './live-plan.ts';
import { liveSize, liveSizes } from './live.ts';
import { automatedResources } from './modes.ts';
import type { Pass } from './pass.ts';
import type { Situation } from './situation.ts';
import { allStatesOf, changeUnderWay, type State } from './state.ts';

const MOST_CONTAINERS = 64;

type Resolved = Pick<Resolution, 'modes' | 'policy' | 'warnings'>;
type Explanation = Pick<State, 'reason' | 'message'>;

export function summarize(pass: Pass, { modes, policy, warnings }: Resolved): void {
  const { state, situation, notice } = pass;
  const { strategy, profile } = situation.policy.rules;
  state.phase = phaseOf(pass);
  Object.assign(state, explanationOf(pass));
  state.nextWindow = state.phase === 'Deferred' && notice?.until ? formatTime(notice.until) : undefined;
  const live = liveSizes(situation, state.holds);
  state.live = toContainerResources(live);
  state.advised = unlessEmpty(toContainerResources(advisedSizes(situation, live)));
  state.effective = {
    policy,
    cpuMode: modes.cpu,
    cpuModeSource: modes.cpuSource,
    memoryMode: modes.memory,
    memoryModeSource: modes.memorySource,
    strategy,
    profile,
  };
  const resolved = condition('PolicyResolved', true, {
    reason: policy ? 'PolicyMatched' : 'Defaults',
    message: warnings.join(' '),
  });
  state.conditions = withConditions(state.conditions, [resolved, ...conditionsOf(pass)], situation.now);
}

/** In the order of the template, so that the printer columns all speak of one container. */
function advisedSizes({ recommendation }: Situation, live: readonly SizedSlot[]): SizedSlot[] {
  if (!recommendation) return [];
  return live.map((slot) => {
    const advised = recommendation.containers.find(({ name }) => name === slot.container);
    return sized(slot, sizeIn(advised?.recommended, slot.resource));
  });
}

function phaseOf(pass: Pass): Phase {
  const { state, notice } = pass;
  if (state.progress) return 'Applying';
  if (notice?.reason === 'OutsideMaintenanceWindow') return 'Deferred';
  if (state.phase === 'RolledBack') return 'RolledBack';
  if (state.holds.length > 0) return 'Applied';
  if (state.phase === 'Released' && automatedResources(pass).length === 0) return 'Released';
  if (notice) return notice.type === 'skipped' ? 'Pending' : 'Blocked';
  return state.restore && state.phase === 'Blocked' ? 'Blocked' : 'Pending';
}

function explanationOf({ state, notice }: Pass): Explanation {
  const { phase, reason, message, progress } = state;
  if (phase === 'RolledBack' || (state.restore && !notice)) return { reason, message };
  if (notice) return { reason: notice.reason, message: notice.message };
  const change = changeUnderWay(state);
  if (!change) return { reason: undefined, message: undefined };
  const resizing = progress?.canarySince && !progress.canaryPassed ? 'Canary' : 'Resizing';
  return {
    reason: change.method === 'rollout' ? 'RollingOut' : resizing,
    message: `Changing ${describeSteps(change.moves)}.`,
  };
}

function conditionsOf({ state, notice }: Pass): Condition[] {
  const isBlocked = notice !== undefined && notice.type !== 'skipped';
  return [
    condition('Applied', state.phase === 'Applied', { reason: state.phase }),
    condition('Blocked', isBlocked, isBlocked ? notice : { reason: 'NotBlocked' }),
    ...healthCondition(state),
  ];
}

function healthCondition(state: State): Condition[] {
  if (state.phase === 'RolledBack') return [condition('HealthWatch', false, state)];
  if (state.watch) return [condition('HealthWatch', true, { reason: 'Watching' })];
  return state.appliedAt ? [condition('HealthWatch', false, { reason: 'Healthy' })] : [];
}

function condition(type: string, holds: boolean, { reason, message }: Explanation): Condition {
  return { type, status: holds ? 'True' : 'False', reason, message: message || undefined };
}

export function specOf({ situation, state }: Pass, apiVersion: string): RightsizingRecommendationSpec {
  const { workload, recommendation: advice, policy } = situation;
  const resources = advisedResources(situation);
  const isUnchanged = advice && state.holds.length === 0;
  const next = isUnchanged
    ? sizesAfter(planStep(situation, advice, liveFacts(situation, advice, []), { resources }).steps)
    : [];
  const sizes = liveSizes(situation, state.holds).map((live) => findSlot([...state.holds, ...next], live) ?? live);
  const losesLimit = (slot: SizedSlot): boolean => {
    const declared = findSlot(state.holds, slot)?.original ?? liveSize(situation, [], slot);
    return slot.size.limit === undefined && declared?.limit !== undefined;
  };
  const { heldTarget } = state;
  return {
    targetRef: { apiVersion, kind: workload.kind, name: workload.name },
    containers: toContainerResources(sizes)
      .slice(0, MOST_CONTAINERS)
      .map((container) => {
        const removed = sizes.filter((slot) => slot.container === container.name && losesLimit(slot));
        return { ...container, removeLimits: removed.length > 0 ? removed.map(({ resource }) => resource) : undefined };
      }),
    strategy: state.fallbackReason ? 'rollout' : policy.rules.strategy,
    source: advice && {
      recommendationID: advice.id,
      generatedAt: advice.generatedAt,
      confidence: String(advice.confidence),
      riskFlags: advice.riskFlags,
    },
    hpa: heldTarget && { name: heldTarget.name, resource: heldTarget.resource, averageUtilization: heldTarget.target },
  };
}

/** By these `allot patch` knows the manifests of a workload that no longer runs as they say. */
export function originalValues(state: State): OriginalValues | undefined {
  const { heldTarget } = state;
  const holds = allStatesOf(state)
    .flatMap((one) => one.holds)
    .filter((hold, _, all) => findSlot(all, hold) === hold);
  const sizes = holds.map(({ container, resource, original }) => ({
    container,
    resource,
    request: formatOptionalQuantity(original.request, resource),
    limit: formatOptionalQuantity(original.limit, resource),
  }));
  return sizes.length > 0 || heldTarget ? { sizes, hpaTarget: heldTarget?.original } : undefined;
}
