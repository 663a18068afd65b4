# Generated from deploy/agent/optional/kubelet-metrics.yaml. Do not edit.
# Lets the agent read CPU throttling from the kubelets, not the hub's store. Prefer the store: `get` on nodes/proxy
# opens the kubelet's whole API, which includes running commands in any pod.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: allot-agent-kubelet-metrics
rules:
  - apiGroups: ['']
    resources: [nodes/proxy]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: allot-agent-kubelet-metrics
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: allot-agent-kubelet-metrics }
subjects:
  - { kind: ServiceAccount, name: allot-agent, namespace: allot }
