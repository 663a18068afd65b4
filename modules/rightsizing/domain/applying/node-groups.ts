// A DaemonSet that is sized by node group is decided once for each: a group has its own pods, advice and state, and
// goes through the same guardrails, watch and rollback as a workload whose template the agent may not write.
import type { Phase } from '../../../../generated/models.ts';
import { groupBy, maxBy, unique } from '../../../../platform/domain/collections.ts';
import { compareNodeGroups, groupOfNode } from '../../../../platform/domain/kubernetes/node-groups.ts';
import { isLive } from '../../../../platform/domain/kubernetes/pods.ts';
import { isRolledOut } from '../../../../platform/domain/kubernetes/workloads.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { canResizePods } from './guardrails/in-place.ts';
import { automatedResources } from './modes.ts';
import { Pass } from './pass.ts';
import type { Advice, Situation, Target } from './situation.ts';
import { allStatesOf, stateOf, statusOf, type State } from './state.ts';

/** What one decision is about. */
export interface Part {
  target: Target;
  state: State;
}

/** The workload shows the first of these that any of its groups is in. */
const PHASES: Phase[] = ['Applying', 'RolledBack', 'Blocked', 'Deferred', 'Applied', 'Released', 'Pending'];

export function isSizedByGroup(situation: Situation, state: State): boolean {
  const { recommendation, policy } = situation;
  const isWanted = recommendation?.nodeGroups !== undefined && policy.rules.strategy === 'in-place';
  if (state.nodeGroups) {
    const isInUse = allStatesOf(state).some(({ holds, restore, watch }) => holds.length > 0 || (restore ?? watch));
    return isInUse || isWanted || !recommendation;
  }
  const isAtRest = !state.progress && !state.restore && !state.holds.some(({ inTemplate }) => inTemplate);
  const hasGroups = situation.pods.some((pod) => groupOfNode(situation.nodeOf(pod)));
  return (
    isWanted &&
    isAtRest &&
    hasGroups &&
    canResizePods(situation) &&
    automatedResources(new Pass(situation, state)).length > 0
  );
}

/** At the first split, each group takes over what the agent has done to all the pods. */
export function splitByGroup(target: Target, whole: State): Part[] {
  const podsIn = groupBy(target.pods, (pod) => groupOfNode(target.nodeOf(pod)));
  const remembered = (whole.nodeGroups ?? []).filter(({ status }) => hasHistory(stateOf(status)));
  const names = unique([...podsIn.keys(), ...remembered.map(({ name }) => name)]).filter((name) => name !== undefined);
  const { workload, object } = target;
  return names.sort(compareNodeGroups).map((nodeGroup) => {
    const pods = podsIn.get(nodeGroup) ?? [];
    const desiredNumberScheduled = pods.filter(isLive).length;
    const updatedNumberScheduled = isRolledOut(workload.kind, object) ? desiredNumberScheduled : -1;
    const status = { ...object.status, desiredNumberScheduled, updatedNumberScheduled };
    const state = whole.nodeGroups ? stateOfGroup(whole, nodeGroup) : whole;
    return {
      target: { ...target, nodeGroup, pods, object: { ...object, status } },
      state: { ...state, undoneAt: whole.undoneAt, outbox: [] },
    };
  });
}

function hasHistory({ holds, changes, setbacks, restore }: State): boolean {
  return holds.length + changes.length + setbacks.length > 0 || restore !== undefined;
}

/** A workload that is not sized by group has one state for all nodes. */
export function stateOfGroup(whole: State, nodeGroup: string | undefined): State {
  return whole.nodeGroups ? stateOf(whole.nodeGroups.find(({ name }) => name === nodeGroup)?.status) : whole;
}

/** A group that the recommendation has yet to see has none. */
export function adviceForGroup(advice: Advice | undefined, nodeGroup: string | undefined): Advice | undefined {
  if (!nodeGroup || !advice?.nodeGroups) return advice;
  const own = advice.nodeGroups.find(({ name }) => name === nodeGroup);
  return own && { ...advice, ...own };
}

/** Stores the groups' states in the workload's, and their events in its outbox. */
export function joinGroups(whole: Pass<Target>, groups: readonly Pass<Target>[]): void {
  const { state } = whole;
  const entries = groups.map(({ situation: { nodeGroup: name = '' }, state: own, pods }) => {
    // A rollback must take back the very saving that the change has booked.
    const known = state.nodeGroups?.find((group) => group.name === name && hasHistory(stateOf(group.status)));
    const podShare = known?.podShare ?? round(pods.length / Math.max(1, whole.pods.length), 4);
    for (const event of own.outbox) {
      const details = { ...event.details, nodeGroup: name, podShare: String(podShare) };
      whole.emit({ ...event, message: onGroup(name, event.message), details });
    }
    const shared = { eventCount: undefined, undoneAt: undefined, effective: undefined, observedGeneration: undefined };
    return { name, podShare, status: statusOf({ ...own, ...shared, outbox: [] }) };
  });

  const first = maxBy(groups, (group) => -PHASES.indexOf(group.state.phase ?? 'Pending'));
  const { phase, reason, message, conditions, appliedRecommendationID, startupBoost } = first?.state ?? state;
  const latest = (field: 'appliedAt' | 'changedAt'): string | undefined =>
    groups
      .flatMap((group) => group.state[field] ?? [])
      .sort()
      .at(-1);
  Object.assign(state, {
    ...{ holds: [], changes: [], setbacks: [], watch: undefined, exits: undefined },
    ...{ phase, reason, conditions, appliedRecommendationID, startupBoost },
    message: message && first && onGroup(first.situation.nodeGroup, message),
    appliedAt: latest('appliedAt'),
    changedAt: latest('changedAt'),
    undoneAt: (first?.state ?? state).undoneAt,
    nodeGroups: entries,
  } satisfies Partial<State>);
}

function onGroup(name = '', message = ''): string {
  return `On nodes of up to ${name}: ${message}`;
}

/** Takes one step for the workload, or for each of its node groups, and gives the workload's new state. */
export async function inEachGroup(
  { target, state }: Part,
  step: (part: Part) => Pass<Target> | Promise<Pass<Target>>,
): Promise<State> {
  if (!state.nodeGroups) return (await step({ target, state })).state;
  const groups: Pass<Target>[] = [];
  for (const part of splitByGroup(target, state)) groups.push(await step(part));
  const whole = new Pass(target, state);
  joinGroups(whole, groups);
  return whole.state;
}
