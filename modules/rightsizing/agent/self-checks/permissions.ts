// What the agent must be allowed to do. A test holds this and deploy/agent/rbac.yaml together.
import { crds } from '../../../../generated/crds.ts';
import type { AgentCapability } from '../../../../generated/models.ts';
import { rule, type Permissions, type Rule } from '../../../../platform/agent/needs.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { DESCRIPTORS, groupOf, INTERMEDIATES } from '../../../../platform/domain/kubernetes/kinds.ts';
import { GROUP } from '../../../../platform/domain/kubernetes/names.ts';

export type Capability = AgentCapability['name'];

export const RIGHTSIZING_CRDS = [crds.reconcileRightsizingPolicy, crds.reconcileRightsizingRecommendation];

const READ = ['get', 'list', 'watch'];

function rulesFor(kinds: readonly { apiVersion: string; plural: string }[], verbs: string[]): Rule[] {
  const byGroup = groupBy(kinds, ({ apiVersion }) => groupOf(apiVersion));
  return [...byGroup].map(([group, own]) =>
    rule(
      group,
      own.map(({ plural }) => plural),
      verbs,
    ),
  );
}

export const CAPABILITIES: Record<Capability, Permissions & { purpose: string; changesWorkloads?: true }> = {
  read: {
    purpose: 'read workloads and record recommendations',
    cluster: [
      rule('', ['pods', 'nodes', 'namespaces', 'limitranges', 'resourcequotas'], READ),
      ...rulesFor([...DESCRIPTORS, ...Object.values(INTERMEDIATES)], READ),
      rule('autoscaling', ['horizontalpodautoscalers'], READ),
      rule('autoscaling.k8s.io', ['verticalpodautoscalers'], READ),
      rule('policy', ['poddisruptionbudgets'], READ),
      rule(GROUP, ['rightsizingpolicies'], READ),
      rule(GROUP, ['rightsizingrecommendations'], [...READ, 'create', 'patch', 'update']),
      rule(GROUP, ['rightsizingrecommendations/status'], ['patch', 'update']),
    ],
    own: [
      rule('coordination.k8s.io', ['leases'], ['create']),
      rule('coordination.k8s.io', ['leases'], ['get', 'update'], ['allot-agent']),
      rule('', ['configmaps'], ['create']),
      rule('', ['configmaps'], ['get', 'patch', 'update'], ['allot-agent-config', 'allot-agent-events']),
    ],
  },
  resize: {
    purpose: 'resize pods in place',
    changesWorkloads: true,
    cluster: [rule('', ['pods', 'pods/resize'], ['patch'])],
  },
  rollout: {
    purpose: 'change pod templates',
    changesWorkloads: true,
    cluster: rulesFor(DESCRIPTORS, ['patch']),
  },
  hpa: {
    purpose: "move an autoscaler's target",
    changesWorkloads: true,
    cluster: [rule('autoscaling', ['horizontalpodautoscalers'], ['patch'])],
  },
  evict: {
    purpose: 'replace pods',
    changesWorkloads: true,
    cluster: [rule('', ['pods/eviction'], ['create']), rule('', ['pods'], ['delete'])],
  },
  policies: {
    purpose: "write the hub's policies",
    cluster: [
      rule(GROUP, ['rightsizingpolicies'], ['create', 'patch', 'update', 'delete']),
      rule(GROUP, ['rightsizingpolicies/status'], ['patch', 'update']),
    ],
  },
  events: { purpose: 'record events', cluster: [rule('', ['events'], ['create', 'patch'])] },
};

/** What the other checks and the capacity report read. */
export function diagnosticPermissions(webhookConfiguration = 'allot'): Permissions {
  const crdNames = RIGHTSIZING_CRDS.map(({ name }) => name);
  return {
    cluster: [
      rule('apiextensions.k8s.io', ['customresourcedefinitions'], ['get'], crdNames),
      rule('admissionregistration.k8s.io', ['mutatingwebhookconfigurations'], ['get'], [webhookConfiguration]),
      rule('', ['configmaps'], ['list'], ['argocd-cm']),
      rule('karpenter.sh', ['nodepools'], ['list']),
      rule('', ['configmaps'], ['get'], ['cluster-autoscaler-status']),
    ],
    own: [rule('discovery.k8s.io', ['endpointslices'], ['list'])],
  };
}
