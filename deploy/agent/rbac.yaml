# The agent's identity and its roles. They do not let it read Secrets, create pods or run commands in them.
# Patching a workload does let it change the pod template, so guard this ServiceAccount as you would a deployer's.
apiVersion: v1
kind: Namespace
metadata:
  name: allot
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: allot-agent
  namespace: allot
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: allot-agent
rules:
  # Workloads, and what limits a change to them.
  - apiGroups: ['']
    resources: [pods, nodes, namespaces, limitranges, resourcequotas, replicationcontrollers]
    verbs: [get, list, watch]
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets, replicasets]
    verbs: [get, list, watch]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [get, list, watch]
  - apiGroups: [argoproj.io]
    resources: [rollouts]
    verbs: [get, list, watch]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get, list, watch]
  - apiGroups: [autoscaling.k8s.io]
    resources: [verticalpodautoscalers]
    verbs: [get, list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch]

  # Allot's own resources, and the events about them.
  - apiGroups: [kerf.getkerf.dev]
    resources: [rightsizingpolicies]
    verbs: [get, list, watch, create, patch, update, delete]
  - apiGroups: [kerf.getkerf.dev]
    resources: [rightsizingrecommendations]
    verbs: [get, list, watch, create, patch, update]
  - apiGroups: [kerf.getkerf.dev]
    resources: [rightsizingpolicies/status, rightsizingrecommendations/status]
    verbs: [patch, update]
  - apiGroups: ['']
    resources: [events]
    verbs: [create, patch]

  # Making changes. A read-only agent needs none of these seven rules.
  - apiGroups: ['']
    resources: [pods, pods/resize]
    verbs: [patch]
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets]
    verbs: [patch]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [patch]
  - apiGroups: [argoproj.io]
    resources: [rollouts]
    verbs: [patch]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [patch]
  - apiGroups: ['']
    resources: [pods/eviction]
    verbs: [create]
  # A rollback deletes pods that never became Ready.
  - apiGroups: ['']
    resources: [pods]
    verbs: [delete]

  # The self-checks.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [rightsizingpolicies.kerf.getkerf.dev, rightsizingrecommendations.kerf.getkerf.dev]
    verbs: [get]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [allot]
    verbs: [get]
  # A list by name finds Argo CD in whichever namespace it is.
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [argocd-cm]
    verbs: [list]

  # The capacity report.
  - apiGroups: [karpenter.sh]
    resources: [nodepools]
    verbs: [list]
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [cluster-autoscaler-status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: allot-agent
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: allot-agent }
subjects:
  - { kind: ServiceAccount, name: allot-agent, namespace: allot }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: allot-agent
  namespace: allot
rules:
  # Leader election, the hub's last configuration and unsent events. RBAC cannot limit `create` to a name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [allot-agent]
    verbs: [get, update]
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [create]
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [allot-agent-config, allot-agent-events]
    verbs: [get, patch, update]

  # The self-check of the webhook.
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: allot-agent
  namespace: allot
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: allot-agent }
subjects:
  - { kind: ServiceAccount, name: allot-agent, namespace: allot }
