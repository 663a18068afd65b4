// What the agent must be allowed to do. A test holds this and deploy/agent/rbac.yaml together.
import { crds } from '../../../../generated/crds.ts';
import type { AgentCapability } from '../../../../generated/models.ts';
import { rule, type Permissions } from '../../../../platform/agent/needs.ts';
import { GROUP } from '../../../../platform/domain/kubernetes/names.ts';

export type Capability = AgentCapability['name'];

export const RIGHTSIZING_CRDS = [crds.reconcileRightsizingPolicy, crds.reconcileRightsizingRecommendation];

const READ = ['get', 'list', 'watch'];

export const CAPABILITIES: Record<Capability, Permissions & { purpose: string; changesWorkloads?: true }> = {
  read: {
    purpose: 'read workloads and record recommendations',
    cluster: [
      rule('', ['pods', 'nodes', 'namespaces', 'limitranges', 'resourcequotas'], READ),
      rule('apps', ['deployments', 'statefulsets', 'daemonsets', 'replicasets'], READ),
      rule('batch', ['cronjobs', 'jobs'], READ),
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
    cluster: [
      rule('apps', ['deployments', 'statefulsets', 'daemonsets'], ['patch']),
      rule('batch', ['cronjobs'], ['patch']),
    ],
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
