import { HubPolicyType, type PolicyOrigin, type RightsizingPolicySpec } from '../../../../generated/models.ts';
import { ANNOTATIONS, LABELS, MANAGED_BY_HUB } from '../../../../platform/domain/kubernetes/names.ts';
import type { KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';

/** A policy that may apply. What is parsed from a spec is remembered, so replace a spec instead of changing it. */
export interface PolicyCandidate {
  name: string;
  origin: PolicyOrigin;
  type?: HubPolicyType;
  id?: string;
  spec: RightsizingPolicySpec;
}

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
