// Whether the scheduler may put a pod on a node, going by labels and taints.
import type { Node, NodeRequirement, PodSpec, Taint, Toleration } from './objects.ts';
import { hasLabels, meets } from './selectors.ts';

/** Taints of this prefix tell of a node's passing state, and not of what it is for. */
const CONDITION_TAINT = 'node.kubernetes.io/';

export function mayRunOn(
  { nodeSelector = {}, affinity, tolerations = [] }: PodSpec,
  { metadata, spec }: Node,
): boolean {
  const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const isAffine = terms?.some(
    ({ matchExpressions = [], matchFields = [] }) =>
      matchExpressions.length + matchFields.length > 0 &&
      matchExpressions.every((requirement) => holds(requirement, metadata.labels?.[requirement.key])) &&
      matchFields.every((requirement) => holds(requirement, metadata.name)),
  );
  const repels = (taint: Taint): boolean =>
    taint.effect !== 'PreferNoSchedule' &&
    !taint.key.startsWith(CONDITION_TAINT) &&
    !tolerations.some((toleration) => tolerates(toleration, taint));
  return hasLabels(metadata.labels, nodeSelector) && isAffine !== false && !spec?.taints?.some(repels);
}

function holds({ operator, values }: NodeRequirement, value: string | undefined): boolean {
  if (operator === 'Gt') return Number(value) > Number(values?.[0]);
  return operator === 'Lt' ? Number(value) < Number(values?.[0]) : meets(operator, values, value);
}

function tolerates({ key, operator, value = '', effect }: Toleration, taint: Taint): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false;
  return operator === 'Exists' || value === (taint.value ?? '');
}
