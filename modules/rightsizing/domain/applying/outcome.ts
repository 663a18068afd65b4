// What the API server's answers to the actions mean for the state.
import type { Failure } from './actions.ts';
import { noteResized } from './operator-reverts.ts';
import { blocked, type Pass } from './pass.ts';
import type { Target } from './situation.ts';
import { changeUnderWay } from './state.ts';

const TOO_MANY_REQUESTS = 429;
const INVALID = [400, 422];
/** From Kubernetes 1.36 on, the API server refuses with 403 what the node would have called infeasible. */
const INFEASIBLE = ['NodeCapacity', 'UnsupportedPlatform'];

export function recordSuccess(pass: Pass<Target>): void {
  const { state, actions } = pass;
  if (pass.repairsRevert) state.reverts.push(pass.timestamp);
  for (const action of actions)
    if (action.kind === 'resize')
      noteResized(
        pass,
        action.pods.map(({ pod }) => pod),
      );
  const wrote = actions.some(({ kind }) => kind === 'writeTemplate' || kind === 'setTarget');
  if (wrote && state.restore) state.restore.writes = (state.restore.writes ?? 0) + 1;
  if (wrote && state.progress && changeUnderWay(state)?.method === 'rollout') state.progress.templateWritten = true;
}

export function recordFailure(pass: Pass<Target>, failure: Failure): void {
  const { action, status, message } = failure;
  const { state } = pass;
  const recommendationID = state.changes.at(-1)?.recommendationID;
  if (action.kind === 'evict' && status === TOO_MANY_REQUESTS) {
    const pod = action.pod.metadata.name;
    if (state.progress) state.progress.advancedAt = undefined;
    pass.stop(
      blocked('PodDisruptionBudget', `${pod} cannot be evicted yet: ${message}`, { details: { pod } }),
      recommendationID,
    );
    return;
  }
  const refusal = resizeRefusalOf(failure);
  if (refusal && state.restore) {
    state.restore.resizeRejected = true;
  } else if (refusal && state.progress) {
    state.progress[refusal] = true;
    return;
  }
  pass.notice = undefined;
  pass.stop(
    { type: 'failed', reason: failureReason(pass, action), message, details: { error: message } },
    recommendationID,
  );
}

/** An answer that asking again would not change. */
function resizeRefusalOf({ action, status, causes = [] }: Failure): 'resizeRejected' | 'resizeInfeasible' | undefined {
  if (action.kind !== 'resize') return undefined;
  if (causes.some((cause) => INFEASIBLE.includes(cause))) return 'resizeInfeasible';
  return INVALID.includes(status) ? 'resizeRejected' : undefined;
}

function failureReason({ state }: Pass<Target>, action: Failure['action']): string {
  if (state.restore) return 'RollbackError';
  if (action.kind === 'resize') return 'ResizeError';
  const letsGo =
    action.kind === 'unmark' ||
    action.kind === 'disownTarget' ||
    (action.kind === 'writeTemplate' && action.own.length === 0);
  return letsGo ? 'ReleaseError' : 'ApplyError';
}
