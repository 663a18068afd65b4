// Which policies bear on a workload, and in what order.
import {
  HubPolicyType,
  type PolicyLayer,
  type PolicyOrigin,
  type RightsizingPolicySpec,
  type WorkloadRef,
} from '../../../../generated/models.ts';
import { compareText } from '../../../../platform/domain/collections.ts';
import { ANNOTATIONS, LABELS, MANAGED_BY_HUB } from '../../../../platform/domain/kubernetes/names.ts';
import type { KubeObject, Labels } from '../../../../platform/domain/kubernetes/objects.ts';
import { annotationLayers } from './annotations.ts';
import { BUILT_IN } from './fields.ts';
import { verdictOf } from './selector.ts';

/** A policy that may apply. What is parsed from a spec is remembered, so replace a spec instead of changing it. */
export interface PolicyCandidate {
  name: string;
  origin: PolicyOrigin;
  type?: HubPolicyType;
  id?: string;
  spec: RightsizingPolicySpec;
}

export const BUILT_IN_LAYER: PolicyLayer = { source: 'built-in', applied: true, spec: BUILT_IN };

const LABELS_UNKNOWN = 'workload labels unknown; matchLabels selectors assumed not to match';

/** The caller leaves out policies that are being deleted. */
export function candidateOf({ metadata, spec = {} }: KubeObject & { spec?: RightsizingPolicySpec }): PolicyCandidate {
  const { name, labels, annotations } = metadata;
  if (labels?.[LABELS.managedBy] !== MANAGED_BY_HUB) return { name, origin: 'git', spec };
  const type = HubPolicyType.find((known) => known === annotations?.[ANNOTATIONS.hubPolicyType]);
  return { name, origin: 'hub', type, id: annotations?.[ANNOTATIONS.hubPolicyId], spec };
}

/** Only the hub's policies can be defaults or overrides. */
export function layerTypeOf({ origin, type = 'policy' }: PolicyCandidate): HubPolicyType {
  return origin === 'hub' ? type : 'policy';
}

/** Absent labels are unknown. A workload that is known to have none has `{}`. */
export type Subject = WorkloadRef & { labels?: Labels; annotations?: Labels };

/** Lowest first, with the policies that lost or are invalid, so that a reader sees why they do not count. */
export function layersFor(
  subject: Subject,
  policies: readonly PolicyCandidate[],
  chartDefaults: RightsizingPolicySpec | undefined,
): { layers: PolicyLayer[]; warnings: string[] } {
  const warnings: string[] = [];
  const selecting: PolicyCandidate[] = [];
  const invalid: PolicyCandidate[] = [];
  for (const policy of policies) {
    const verdict = verdictOf(policy.spec.selector, subject);
    if (verdict === 'selected') selecting.push(policy);
    if (verdict === 'broken-glob') invalid.push(policy);
    if (verdict === 'labels-unknown' && warnings.length === 0) warnings.push(LABELS_UNKNOWN);
  }
  selecting.sort(weakestFirst);
  invalid.sort(weakestFirst);
  warnings.push(...invalid.map(({ name }) => `The policy ${name} is skipped: its selector has a malformed glob.`));

  const layersOfType = (type: HubPolicyType): PolicyLayer[] => {
    const hasType = (policy: PolicyCandidate): boolean => layerTypeOf(policy) === type;
    const skipped = invalid.filter(hasType).map((policy) => layerOf(policy, 'its selector has a malformed glob'));
    return [...skipped, ...contest(selecting.filter(hasType))];
  };
  const chart: PolicyLayer[] = chartDefaults
    ? [{ source: 'cluster-default-chart', applied: true, spec: chartDefaults }]
    : [];
  const layers = [
    BUILT_IN_LAYER,
    ...layersOfType('global-default'),
    ...chart,
    ...layersOfType('cluster-default'),
    ...layersOfType('policy'),
    ...layersOfType('workload-override'),
    ...annotationLayers(subject.annotations, warnings),
  ];
  return { layers, warnings };
}

function weakestFirst(a: PolicyCandidate, b: PolicyCandidate): number {
  return priorityOf(a) - priorityOf(b) || compareText(b.name, a.name);
}

function contest(rivals: readonly PolicyCandidate[]): PolicyLayer[] {
  const winner = rivals.at(-1);
  if (!winner) return [];
  return rivals.map((policy) => layerOf(policy, policy === winner ? undefined : whyItLost(policy, winner)));
}

function whyItLost(loser: PolicyCandidate, winner: PolicyCandidate): string {
  return priorityOf(loser) < priorityOf(winner)
    ? `priority ${priorityOf(loser)} < ${priorityOf(winner)} of ${winner.name}`
    : `priority ${priorityOf(loser)} ties with ${winner.name}, whose name sorts first`;
}

function layerOf(policy: PolicyCandidate, whyNotApplied: string | undefined): PolicyLayer {
  return {
    source: layerTypeOf(policy),
    name: policy.name,
    origin: policy.origin,
    policyId: policy.id,
    priority: priorityOf(policy),
    applied: whyNotApplied === undefined,
    note: whyNotApplied,
    spec: policy.spec,
  };
}

function priorityOf({ spec }: PolicyCandidate): number {
  return spec.priority ?? 0;
}
